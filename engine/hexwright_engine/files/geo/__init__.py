"""Files about real places. Only `gdal.py` imports rasterio, which is optional."""
