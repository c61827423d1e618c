// The server draws every page. These scripts keep it current, and spare the commissioner clicks.

import { keepDrafts } from "./drafts.js";
import { handleForms } from "./forms.js";
import { handleKeys } from "./keys.js";
import { followChanges } from "./live.js";

keepDrafts();
handleForms();
handleKeys();
followChanges();
document.documentElement.dataset.ready = "";
