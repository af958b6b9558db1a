"""Files with several targets: finding them, and opening one."""
