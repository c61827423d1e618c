"""The league itself: rules, state, the control and the letters. No I/O and no clock."""
