# saltrender snapshot: order/states@db1.yaml
compiled:
- app | file.managed | /etc/plain
