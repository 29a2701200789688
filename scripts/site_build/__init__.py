"""Building the static site: python -m site_build FOLDER, with this folder's parent on the path."""
