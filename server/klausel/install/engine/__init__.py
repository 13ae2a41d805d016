"""Builds the engine: Pyodide, the wheels and this very package, as the files that extension/engine/ loads."""
