- name: append-and-prepend
  about: Lines that are there in any spacing are not added again, unless header or ignore_whitespace says otherwise.
  live: true
  files:
    salt/legal.jinja: |
      {{ grains.host }} is {{ stage }}.
  sls: |
    base:
      file.managed:
        - names: [/tmp/out/a, /tmp/out/b, /tmp/out/c]
        - contents: |
            alias  l="ls -l"
            echo it's "a  b"
    spaced: {file.append: [name: /tmp/out/a, text: ['alias l="ls -l"', 'echo it''s "a b"', 5, "x\ny"]]}
    exact: {file.append: [name: /tmp/out/a, text: alias l=, ignore_whitespace: False]}
    sourced: {file.append: [name: /tmp/out/b, sources: ['salt://legal.jinja'], defaults: {stage: test}, context: {stage: live}]}
    first: {file.prepend: [name: /tmp/out/b, text: ['#!/bin/sh', 'alias l="ls -l"']]}
    header: {file.prepend: [name: /tmp/out/c, text: [x, 'alias  l="ls -l"'], header: True]}
    header-again: {file.prepend: [name: /tmp/out/c, text: x, header: True]}
    made: {file.append: [name: /tmp/out/new, text: one]}
    unclosed: {file.append: [name: /tmp/out/a, text: 'it''s "open']}
  run: files t
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008:
      files:
        /tmp/out/a: |
          alias  l="ls -l"
          echo it's "a  b"
          echo it's "a b"
          5
          x
          y
          alias l=
        /tmp/out/b: |
          #!/bin/sh
          alias  l="ls -l"
          echo it's "a  b"
          web1 is live.
        /tmp/out/c: |
          x
          alias  l="ls -l"
          alias  l="ls -l"
          echo it's "a  b"
        /tmp/out/new: |
          one
      failed:
        file_|-unclosed_|-/tmp/out/a_|-append: 'An exception occurred in this state: ValueError: No closing quotation'
- name: replace
  about: Groups, count, flags, the lines added when nothing matches, and a repl that only Python 2 takes.
  live: true
  sls: |
    base:
      file.managed:
        - names: [/tmp/out/a, /tmp/out/b]
        - contents: [Port 22, port 80, UseDNS no]
    {% for arguments in [
      "pattern: '^port (\\d+)', repl: 'Port 1\\1', flags: [IGNORECASE, m], count: 1",
      "pattern: ^UseDNS yes, repl: UseDNS no, append_if_not_found: True",
      "pattern: ^Banner, repl: Banner none, append_if_not_found: True",
      "pattern: ^Protocol, repl: x, not_found_content: Protocol 2, prepend_if_not_found: True",
      "pattern: 'DNS.no', repl: 7, flags: 16",
    ] %}
    edit-{{ loop.index }}: {file.replace: [name: /tmp/out/a, backup: False, {{ arguments }}]}
    {% endfor %}
    literal: {file.replace: [name: /tmp/out/b, pattern: '22', repl: 'C:\new', backslash_literal: True, backup: False]}
    escape: {file.replace: [name: /tmp/out/b, pattern: '80', repl: '\e', backup: False]}
    both: {file.replace: [name: /tmp/out/b, pattern: a, repl: b, append_if_not_found: True, prepend_if_not_found: True]}
  run: files t
  want:
    2017.7 2018.3 2019.2:
      files:
        /tmp/out/a: |
          Protocol 2
          Port 122
          port 80
          Use7
          Banner none
        /tmp/out/b: |
          Port C:\new
          port \e
          UseDNS no
      failed:
        file_|-both_|-/tmp/out/b_|-replace: 'An exception occurred in this state: SaltInvocationError: Only one of append and prepend_if_not_found is permitted'
    '3004':
      files:
        /tmp/out/a: |
          Protocol 2
          Port 122
          port 80
          Use7
          Banner none
        /tmp/out/b: |
          Port 22
          port 80
          UseDNS no
      failed:
        file_|-literal_|-/tmp/out/b_|-replace: 'An exception occurred in this state: TypeError: a bytes-like object is required, not ''str'''
        file_|-escape_|-/tmp/out/b_|-replace: 'An exception occurred in this state: KeyError: ''\\e'' During handling of the above exception, another exception occurred:'
        file_|-both_|-/tmp/out/b_|-replace: 'An exception occurred in this state:'
    3006 3007 3008:
      files:
        /tmp/out/a: |
          Protocol 2
          Port 122
          port 80
          Use7
          Banner none
        /tmp/out/b: |
          Port C:\new
          port 80
          UseDNS no
      failed:
        file_|-escape_|-/tmp/out/b_|-replace: 'An exception occurred in this state:'
        file_|-both_|-/tmp/out/b_|-replace: 'An exception occurred in this state:'
- name: blockreplace
  about: A block keeps the file's line ends, takes its accumulators' lines, and fails without its markers.
  live: true
  files:
    salt/dos.txt: "top\r\n  # BEGIN old\r\nstale\r\n  # END old\r\n"
    salt/more.jinja: |
      {{ 1 + 1 }}
  sls: |
    dos: {file.managed: [name: /tmp/out/dos, source: 'salt://dos.txt']}
    plain: {file.managed: [name: /tmp/out/plain, contents: base]}
    inner: {file.blockreplace: [name: /tmp/out/dos, marker_start: '# BEGIN', marker_end: '# END', content: "a\nb", backup: False]}
    last: {file.blockreplace: [name: /tmp/out/plain, content: own, append_if_not_found: True, backup: False]}
    extra: {file.accumulated: [filename: /tmp/out/plain, text: [one, two], require_in: [file: last]]}
    first:
      file.blockreplace: [name: /tmp/out/dos, marker_start: <, marker_end: '>', source: 'salt://more.jinja', prepend_if_not_found: True, backup: False]
    nowhere: {file.blockreplace: [name: /tmp/out/dos, content: x]}
    dependant: {file.managed: [name: /tmp/out/never, contents: x, require: [file: nowhere]]}
    rescue: {file.append: [name: /tmp/out/plain, text: rescued, onfail: [file: nowhere]]}
  run: files t
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008:
      files:
        /tmp/out/dos: "<\r\n2\r\n>\r\ntop\r\n  # BEGIN old\r\na\r\nb\r\n# END old\r\n"
        /tmp/out/plain: |
          base
          #-- start managed zone --
          own
          one
          two
          #-- end managed zone --
          rescued
      failed:
        file_|-dependant_|-/tmp/out/never_|-managed: 'One or more requisite failed: t.nowhere'
        file_|-nowhere_|-/tmp/out/dos_|-blockreplace: 'Encountered error managing block: Cannot edit marked block. Markers were not found in file.. See the log for details.'
- name: blockreplace-beside-a-match
  about: insert_before_match and insert_after_match place a block that is not there.
  live: true
  only: 3004 3006 3007 3008
  sls: |
    base: {file.managed: [name: /tmp/out/a, contents: [one, two, two]]}
    before: {file.blockreplace: [name: /tmp/out/a, marker_start: (, marker_end: ), content: b, insert_before_match: ^t, backup: False]}
    after: {file.blockreplace: [name: /tmp/out/a, marker_start: <, marker_end: '>', content: a, insert_after_match: o$, backup: False]}
  run: files t
  want:
    3004 3006 3007 3008:
      files:
        /tmp/out/a: |
          one
          (
          b
          )
          two
          <
          a
          >
          two
- name: line
  about: Each mode of file.line, each on its own copy of a file.
  live: true
  only: 2018.3 2019.2 3004 3006 3007 3008
  sls: |
    {% for arguments in [
      "mode: replace, match: 'gzip\\s', content: gzip on",
      "mode: delete, content: gzip",
      "mode: insert, location: start, content: top",
      "mode: insert, location: end, content: bottom",
      "mode: insert, before: listen, content: gzip_types text",
      "mode: insert, after: gzip, content: listen 443, indent: False",
      "mode: insert, after: http, before: end, content: between",
      "mode: ensure, after: http, content: gzip static",
      "mode: ensure, before: listen, content: root /srv",
      "mode: ensure, after: gzip, before: listen, content: root /srv",
      "mode: ensure, after: http, before: listen, content: root /srv",
      "mode: ensure, after: t, content: twice",
    ] %}
    file-{{ loop.index }}: {file.managed: [name: /tmp/out/{{ loop.index }}, contents: [http, '  gzip off', '  listen 80', end]]}
    edit-{{ loop.index }}: {file.line: [name: /tmp/out/{{ loop.index }}, {{ arguments }}]}
    {% endfor %}
  run: files t
  want:
    2018.3 2019.2:
      files:
        /tmp/out/1: |
          http
            gzip on
            listen 80
          end
        /tmp/out/10: |
          http
            gzip off
            root /srv
            listen 80
          end
        /tmp/out/11: |
          http
            gzip off
            listen 80
          end
        /tmp/out/12: |
          http
            gzip off
            listen 80
          end
        /tmp/out/2: |
          http
            listen 80
          end
        /tmp/out/3: |
          top
          http
            gzip off
            listen 80
          end
        /tmp/out/4: |-
          http
            gzip off
            listen 80
          end

          bottom
        /tmp/out/5: |
          http
            gzip off
            gzip_types text
            listen 80
          end
        /tmp/out/6: |
          http
            gzip off
            listen 80
          end
        /tmp/out/7: |
          http
            gzip off
            listen 80
          between
          end
        /tmp/out/8: |
          http
            gzip off
            listen 80
          end
        /tmp/out/9: |
          http
            gzip off
            root /srv
            listen 80
          end
      failed:
        file_|-edit-12_|-/tmp/out/12_|-line: 'An exception occurred in this state: CommandExecutionError: Found more than expected occurrences in "after" expression'
        file_|-edit-11_|-/tmp/out/11_|-line: 'An exception occurred in this state: CommandExecutionError: Found more than one line between boundaries "before" and "after".'
    3004 3006 3007 3008:
      files:
        /tmp/out/1: |
          http
            gzip on
            listen 80
          end
        /tmp/out/10: |
          http
            gzip off
            root /srv
            listen 80
          end
        /tmp/out/11: |
          http
          root /srv
            listen 80
          end
        /tmp/out/12: |
          http
            gzip off
            listen 80
          end
        /tmp/out/2: |
          http
            listen 80
          end
        /tmp/out/3: |
          top
          http
            gzip off
            listen 80
          end
        /tmp/out/4: |-
          http
            gzip off
            listen 80
          end

          bottom
        /tmp/out/5: |
          http
            gzip off
            gzip_types text
            listen 80
          end
        /tmp/out/6: |
          http
            gzip off
          listen 443
            listen 80
          end
        /tmp/out/7: |
          http
            gzip off
            listen 80
          between
          end
        /tmp/out/8: |
          http
          gzip static
            gzip off
            listen 80
          end
        /tmp/out/9: |
          http
            gzip off
            root /srv
            listen 80
          end
      failed:
        file_|-edit-12_|-/tmp/out/12_|-line: 'An exception occurred in this state:'
- name: comment
  about: Releases differ on a pattern that is in both a commented line and one that is not.
  live: true
  sls: |
    base: {file.managed: [names: [/tmp/out/a, /tmp/out/b], contents: ['#bind ::1', bind 127.0.0.1, '# port 1', port 2, ';x=1']]}
    bind: {file.comment: [name: /tmp/out/a, regex: ^bind, backup: False]}
    port: {file.uncomment: [name: /tmp/out/a, regex: port, backup: False]}
    other: {file.uncomment: [name: /tmp/out/a, regex: ^x=1$, char: ;, backup: False]}
    whole: {file.comment: [name: /tmp/out/b, regex: ^port 2$, char: '// ', backup: False]}
    absent: {file.comment: [name: /tmp/out/b, regex: ^nothing]}
  run: files t
  want:
    2017.7 2018.3 2019.2:
      files:
        /tmp/out/a: |
          #bind ::1
          bind 127.0.0.1
          # port 1
          port 2
          x=1
        /tmp/out/b: |
          #bind ::1
          bind 127.0.0.1
          # port 1
          // port 2
          ;x=1
      failed:
        file_|-absent_|-/tmp/out/b_|-comment: 'nothing: Pattern not found'
    3004 3006 3007 3008:
      files:
        /tmp/out/a: |
          #bind ::1
          #bind 127.0.0.1
           port 1
          port 2
          x=1
        /tmp/out/b: |
          #bind ::1
          bind 127.0.0.1
          # port 1
          // port 2
          ;x=1
      failed:
        file_|-absent_|-/tmp/out/b_|-comment: 'nothing: Pattern not found'
- name: keyvalue
  about: count keeps so many lines of a key, and uncomment brings back one that is commented.
  live: true
  sls: |
    base: {file.managed: [names: [/tmp/out/a, /tmp/out/b], contents: [a=1, a=2, '# b=1', C=x]]}
    first:
      file.keyvalue: [name: /tmp/out/a, key_values: {a: 3, b: 4, c: X, d: 5}, uncomment: '# ', key_ignore_case: True, prepend_if_not_found: True]
    every: {file.keyvalue: [name: /tmp/out/b, key: a, value: 9, count: -1]}
    added: {file.keyvalue: [name: /tmp/out/b, key: z, value: 'no', separator: ' ', append_if_not_found: True]}
  run: files t
  want:
    2017.7 2018.3 2019.2:
      files:
        /tmp/out/a: |
          a=1
          a=2
          # b=1
          C=x
        /tmp/out/b: |
          a=1
          a=2
          # b=1
          C=x
      failed:
        file_|-every_|-/tmp/out/b_|-keyvalue: 'State ''file.keyvalue'' was not found in SLS ''t'' Reason: ''file.keyvalue'' is not available.'
        file_|-added_|-/tmp/out/b_|-keyvalue: 'State ''file.keyvalue'' was not found in SLS ''t'' Reason: ''file.keyvalue'' is not available.'
        file_|-first_|-/tmp/out/a_|-keyvalue: 'State ''file.keyvalue'' was not found in SLS ''t'' Reason: ''file.keyvalue'' is not available.'
    3004 3006 3007 3008:
      files:
        /tmp/out/a: |
          d=5
          a=3
          b=4
          C=X
        /tmp/out/b: |
          a=9
          a=9
          # b=1
          C=x
          z no
- name: keyvalue-prunes
  about: prune drops every line that begins with none of the keys.
  live: true
  only: '3008'
  sls: |
    base: {file.managed: [name: /tmp/out/a, contents: [a=1, ab=2, c=3]]}
    edit: {file.keyvalue: [name: /tmp/out/a, key: a, value: 2, prune: True]}
    made: {file.keyvalue: [name: /tmp/out/b, key: a, value: 2, create_if_missing: True]}
  run: files t
  want:
    '3008':
      files:
        /tmp/out/a: |
          a=2
          ab=2
        /tmp/out/b: |
          a=2
- name: ini
  about: A new option takes the place of its comment, and strict removes what is not listed.
  live: true
  only: 2018.3 2019.2 3004 3006 3007 3008
  sls: |
    base:
      file.managed:
        - names: [/tmp/out/a, /tmp/out/b]
        - contents: ['[main]', '#port=1', 'hosts=a', '  b', '', 'stray', '', '[old]', 'x=1']
    loose: {ini.options_present: [name: /tmp/out/a, sections: {main: {port: 2}, new: {y: [1]}}]}
    strict: {ini.options_present: [name: /tmp/out/b, strict: True, sections: {top: 1, main: {port: 2}}]}
  run: files t
  want:
    2018.3 2019.2:
      files:
        /tmp/out/a: |2

          [main]
          port = 2
          hosts = a
            b
          stray

          [old]
          x = 1

          [new]
          y = [1]
        /tmp/out/b: |
          top = 1

          [main]
          port = 2
          stray

          [old]
          x = 1
    3004 3007:
      files:
        /tmp/out/a: |
          [main]
          port = 2
          hosts = a
            b
          stray

          [old]
          x = 1

          [new]
          y = [1]
        /tmp/out/b: |
          top = 1

          [main]
          port = 2
          stray

          [old]
          x = 1
    3006 3008:
      files:
        /tmp/out/a: |
          [main]
          port = 2
          hosts = a
            b
          stray

          [old]
          x = 1

          [new]
          y = [1]
        /tmp/out/b: |
          top = 1

          [main]
          port = 2
          stray
- name: merge-copy-and-remove
  about: merge_if_exists leaves a file that it would not change as it is; a copy is of the file so far.
  live: true
  sls: |
    base: {file.managed: [names: [/tmp/out/same, /tmp/out/merged, /tmp/out/kept], contents: '{"a": {"b": 1}, "l": [1]}']}
    same: {file.serialize: [name: /tmp/out/same, formatter: json, merge_if_exists: True, dataset: {l: [1]}]}
    merged: {file.serialize: [name: /tmp/out/merged, formatter: json, merge_if_exists: True, dataset: {a: {c: 2}, l: [2]}]}
    fresh: {file.serialize: [name: /tmp/out/fresh, merge_if_exists: True, dataset: {a: 1}]}
    copied: {file.copy: [name: /tmp/out/copy, source: /tmp/out/merged]}
    not-forced: {file.copy: [name: /tmp/out/kept, source: /tmp/out/merged]}
    removed: {file.absent: [name: /tmp/out/merged]}
    made-again: {file.append: [name: /tmp/out/merged, text: new]}
    if-same: {file.append: [name: /tmp/out/log, text: same, onchanges: [file: same]]}
    if-merged: {file.append: [name: /tmp/out/log, text: merged, onchanges: [file: same, file: copied]]}
  run: files t
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008:
      files:
        /tmp/out/copy: |
          {
            "a": {
              "b": 1,
              "c": 2
            },
            "l": [
              2
            ]
          }
        /tmp/out/fresh: |
          a: 1
        /tmp/out/kept: |
          {"a": {"b": 1}, "l": [1]}
        /tmp/out/log: |
          merged
        /tmp/out/merged: |
          new
        /tmp/out/same: |
          {"a": {"b": 1}, "l": [1]}
- name: failhard-ends-the-run-at-an-edit
  about: No file is written after an edit with failhard fails.
  live: true
  sls: |
    base: {file.managed: [name: /tmp/out/a, contents: base]}
    edit: {file.uncomment: [name: /tmp/out/a, regex: nothing, failhard: True]}
    later: {file.managed: [name: /tmp/out/b, contents: later]}
  run: files t
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008:
      files:
        /tmp/out/a: |
          base
      failed:
        file_|-edit_|-/tmp/out/a_|-uncomment: 'nothing: Pattern not found'
- name: edits-start-from-a-file-that-was-created-empty
  about: file.touch, and file.managed with no contents, create an empty file, which a later state edits and one that does not replace leaves alone.
  live: true
  only: 2018.3 3006 3008
  sls: |
    /tmp/out/touched: file.touch
    /tmp/out/managed: {file.managed: [mode: 600]}
    seed: {file.managed: [name: /tmp/out/touched, contents: unused, replace: False]}
    block: {file.blockreplace: [name: /tmp/out/touched, content: a, append_if_not_found: True, backup: False]}
    setting: {file.replace: [name: /tmp/out/managed, pattern: ^a=.*, repl: a=1, append_if_not_found: True, backup: False]}
  run: files t
  want:
    2018.3 3006 3008:
      files:
        /tmp/out/managed: |
          a=1
        /tmp/out/touched: |
          #-- start managed zone --
          a
          #-- end managed zone --
- name: blockreplace-fails-on-content-that-is-no-string
  about: A number or a null as content fails the state, and leaves the file as it was.
  live: true
  only: 2017.7 2018.3 3006 3008
  sls: |
    /tmp/out/f: {file.managed: [contents: a]}
    number: {file.blockreplace: [name: /tmp/out/f, content: 5, append_if_not_found: True, backup: False]}
    nothing: {file.blockreplace: [name: /tmp/out/f, content: null, append_if_not_found: True, backup: False]}
  run: files t
  want:
    2017.7 2018.3 3006 3008:
      files:
        /tmp/out/f: |
          a
      failed:
        file_|-number_|-/tmp/out/f_|-blockreplace: 'Encountered error managing block: ''int'' object has no attribute ''endswith''. See the log for details.'
        file_|-nothing_|-/tmp/out/f_|-blockreplace: 'Encountered error managing block: ''NoneType'' object has no attribute ''endswith''. See the log for details.'
- name: replace-cannot-add-empty-content
  about: On Python 3, an empty not_found_content fails the state where it would be added.
  live: true
  only: 2018.3 3006 3008
  sls: |
    /tmp/out/f: {file.managed: [contents: a]}
    add: {file.replace: [name: /tmp/out/f, pattern: b, repl: c, prepend_if_not_found: True, not_found_content: '', backup: False]}
  run: files t
  want:
    '2018.3':
      files:
        /tmp/out/f: |2

          a
    3006 3008:
      files:
        /tmp/out/f: |
          a
      failed:
        file_|-add_|-/tmp/out/f_|-replace: 'An exception occurred in this state: TypeError: can only concatenate str (not "bytes") to str'
- name: a-file-waits-for-an-edit-that-changes-nothing
  about: A file whose onchanges or onfail names an edit is written only if that edit changes the text, or fails.
  live: true
  only: 2018.3 3006 3008
  sls: |
    /tmp/out/f: {file.managed: [contents: a]}
    same: {file.append: [name: /tmp/out/f, text: a]}
    more: {file.append: [name: /tmp/out/f, text: b]}
    /tmp/out/unchanged: {file.managed: [contents: x, onchanges: [same]]}
    /tmp/out/failed: {file.managed: [contents: x, onfail: [more]]}
    /tmp/out/changed: {file.managed: [contents: x, onchanges: [same, more]]}
  run: files t
  want:
    2018.3 3006 3008:
      files:
        /tmp/out/changed: |
          x
        /tmp/out/f: |
          a
          b
