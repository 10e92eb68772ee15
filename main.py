"""Start the game."""

from landonfire.cli import main

if __name__ == "__main__":
    main()
