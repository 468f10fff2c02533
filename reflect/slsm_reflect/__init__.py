"""Pure analysis: bytes → events → shapes → clusters → candidate patterns."""
