"""Prints the default options of the Salt that runs it, for internal/salt/config/defaults.

usage: default_options.py minion|master
"""
import json
import sys

import salt.config

# These depend on the machine or on where Salt is installed.
LOCAL = ("caller_floscript", "minion_floscript", "master_floscript", "worker_floscript", "maintenance_floscript", "enable_fqdns_grains")

if sys.argv[1] == "master":
    options = salt.config.apply_master_config({"id": "salt_master", "user": "root"})
    options.update(__cli="salt-master")
else:
    options = salt.config.apply_minion_config({"id": "minion", "user": "root"})
    options.update(__cli="salt-call", caller=True, file_client="local", local=True)
    del options["id"]
rows = ("  %s: %s" % (json.dumps(k), json.dumps(v)) for k, v in options.items() if k not in LOCAL)
print("{\n" + ",\n".join(rows) + "\n}")
