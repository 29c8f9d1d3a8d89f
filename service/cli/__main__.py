"""`python -m service.cli` is the same as `pyrstotahti`."""

from service.cli import main

if __name__ == "__main__":
    main(prog_name="pyrstotahti")
