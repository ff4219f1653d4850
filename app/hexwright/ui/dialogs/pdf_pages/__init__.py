"""The dialog that chooses, crops and joins the pages of a PDF."""
