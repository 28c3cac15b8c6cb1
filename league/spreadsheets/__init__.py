"""Spreadsheets in and out, with no database: `roster` reads them and `export` writes them."""
