"""Imports geographic files. Only `gdal.py` imports rasterio, which is optional."""
