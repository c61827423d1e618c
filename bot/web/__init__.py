"""The desk and the browser platform. Pages show the league and pass orders on; they hold no rule."""
