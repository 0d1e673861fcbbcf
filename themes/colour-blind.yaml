# Blue against orange, which stay apart for people who confuse red and green.
version: 1
dark: true
background: "#14161a"
surface: "#1b1e24"
panel: "#292d36"
foreground: "#e6e6e6"
muted: "#9ea3ad"
border: "#454b58"
primary: "#b5b0ff"
accent: "#dd9ac0"
success: "#56b4e9"
warning: "#f0e442"
error: "#f58a3c"
