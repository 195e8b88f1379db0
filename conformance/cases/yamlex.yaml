- name: yamlex-strings-print-quoted
  about: A string from yamlex is quoted wherever Python calls str or repr on it; what is made from it is not.
  only: 2017.7 2018.3 2019.2 3004 3006 3007 3008
  pillar: |
    #!yamlex
    s: hi
    u: café
    l: [a, 1]
    m: {k: v, b: [x]}
  template: |
    {{ pillar.s }} {{ pillar.u }} {{ pillar.s ~ '' }} {{ pillar.s + '' }} {{ pillar.s|string }} {{ '%s' % pillar.s }}
    {{ pillar.l }} {{ pillar.l|join(',') }} {{ ','.join(pillar.m) }} {{ pillar.m }} {{ pillar.m|json }}
    {{ pillar.s.upper() }} {{ pillar.s|upper }} {{ pillar.s|lower }} {{ pillar.s[0] }} {{ pillar.s|length }}
    {{ pillar.s == 'hi' }} {{ 'a' in pillar.l }} {{ pillar.s is string }} {{ {'hi': 1}[pillar.s] }}
    {% for key, item in pillar.m.items() %}{{ key }}={{ item }} {% endfor %}{{ salt['pillar.get']('m:k') }}
    {{ salt['match.pillar']('s:hi') }} {{ salt['pillar.filter_by']({'hi': 1, 'default': 2}, 's') }}
  want:
    2017.7 2018.3 2019.2:
      text: |
        "hi" "caf\xE9" "hi" hi "hi" "hi"
        ["a", 1] "a",1 k,b {"k": "v", "b": ["x"]} {"b": ["x"], "k": "v"}
        HI "HI" "hi" h 2
        True True True 1
        "k"="v" "b"=["x"] "v"
        False 1
    3004 3006 3007 3008:
      text: |
        "hi" "caf\xE9" "hi" hi "hi" "hi"
        ["a", 1] "a",1 k,b {"k": "v", "b": ["x"]} {"b": ["x"], "k": "v"}
        HI HI hi h 2
        True True True 1
        "k"="v" "b"=["x"] "v"
        False 1
- name: yamlex-strings-read-back
  pillar: |
    #!yamlex
    name: 'a: b'
    mode: '0644'
  sls: |
    t:
      test.nop:
        - name: {{ pillar.name }}
        - mode: {{ pillar.mode }}
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      data:
        t:
          test:
          - name: 'a: b'
          - mode: '0644'
          - nop
          - order: 10000
          __env__: base
          __sls__: t
- name: yamlex-managed-files
  about: Contents are plain. Python 2 also makes plain the strings at the top of a template's context.
  only: 2017.7 2018.3 2019.2 3004 3006 3007 3008
  run: files t
  pillar: |
    #!yamlex
    s: hi
    l: [a, 1]
  files:
    salt/a: '{{ s }} {{ m.k }} {{ m }} {{ pillar.s }} {{ name }}'
  sls: |
    #!yamlex
    /a:
      file.managed:
        - source: salt://a
        - template: jinja
        - context: {s: hi, m: {k: v}}
    /b: {file.managed: [{contents_pillar: s}]}
    /c: {file.managed: [{contents_pillar: l}]}
    /d: {file.managed: [{contents: text}]}
    /e: {file.serialize: [{dataset: {a: b}}, {formatter: json}]}
  want:
    2017.7 2018.3 2019.2:
      files:
        /a: 'hi "v" {"k": "v"} "hi" /a'
        /b: |
          hi
        /c: |
          a
          1
        /d: |
          text
        /e: |
          {
            "a": "b"
          }
    3004 3006 3007 3008:
      files:
        /a: '"hi" "v" {"k": "v"} "hi" "/a"'
        /b: |
          hi
        /c: |
          a
          1
        /d: |
          text
      failed:
        /e: The "json" serializer could not be found. It either does not exist or its prerequisites are not installed.
- name: yamlex-top-names-a-matcher
  run: call pillar.items
  pillar: 'a: 1'
  files:
    pillar/top.sls: |
      #!yamlex
      base:
        'web*': [{match: glob}, data]
  want:
    2017.7 2018.3:
      error: 'AttributeError: ''Matcher'' object has no attribute ''"glob"_match'''
    2019.2 3004 3006 3007 3008 safe:
      data:
        a: 1
- name: yamlex-state-names-an-environment
  about: Salt looks for the source in an environment whose name has quotes.
  run: files t
  files:
    salt/a: text
  sls: |
    #!yamlex
    /a: {file.managed: [{source: 'salt://a'}, {saltenv: base}]}
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      files: {}
      failed:
        /a: Source file "salt://a" not found
