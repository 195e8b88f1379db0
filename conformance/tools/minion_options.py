"""Prints the default minion options of the Salt that runs it, for internal/salt/config/defaults."""
import json

import salt.config

# These depend on the machine or on where Salt is installed.
LOCAL = ("id", "caller_floscript", "minion_floscript", "enable_fqdns_grains")

options = salt.config.apply_minion_config({"id": "minion", "user": "root"})
options.update(__cli="salt-call", caller=True, file_client="local", local=True)
rows = ("  %s: %s" % (json.dumps(k), json.dumps(v)) for k, v in options.items() if k not in LOCAL)
print("{\n" + ",\n".join(rows) + "\n}")
