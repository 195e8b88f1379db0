# These minions ran salt-call --local. Under a master, Python 2 gets its pillar as bytes, and prints no u.
topology: masterless
