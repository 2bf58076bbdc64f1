"""From a theme to filled grids: pair the themers, place them, design patterns around them, fill and rank."""
