"""Teams played by API: when a seat is asked, what it is sent, and what it has cost."""
