"""What each route does, once the guard has let its visitor in."""
