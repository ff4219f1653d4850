"""The map on screen: scene, view, tile cache and rulers."""
