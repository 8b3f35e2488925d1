"""The site: `catalogue` is the data model, `pages` renders it, and `static_site` and `server` publish it."""
