# saltrender snapshot: failures/db.yaml
failures:
- stage: file
  sls: db
  state: conf
  file: /etc/db
  subject: conf
  message: '''port'' is undefined'
