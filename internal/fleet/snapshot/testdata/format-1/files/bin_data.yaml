# saltrender snapshot: files/bin_data.yaml
path: /bin/data
state: app | file.managed | /bin/data
contents: !!binary |
  AAH/
