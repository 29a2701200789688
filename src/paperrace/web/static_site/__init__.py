"""The static site: the same application, run in the browser by its service worker."""
