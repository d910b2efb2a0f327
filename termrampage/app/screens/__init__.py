"""What fills the window: the title, play, and the menus."""
