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
- name: aggregated-map-as-text
  about: the result of strategy=aggregate is a yamlex map, whose str and repr are flow YAML
  template: |
    {%- set m = salt['slsutil.merge']({'a': [1], 'z': {'k': none} }, {'a': [2], 'b': 'x: y', 'c': 'é'}, strategy='aggregate') %}
    {{ m | string }}
    {{ 'm=' ~ m }}
    {{ '%s' % [m] }}
    {{ m }}
    {{ salt['slsutil.merge']({}, {}, strategy='aggregate') | string }}
    {{ salt['slsutil.merge']({'long': range(1000, 1030) | list}, {'text': 'one\ntwo'}, strategy='aggregate') | string }}
  want:
    2017.7 2018.3 2019.2:
      text: |2

        {a: [2], z: {k: null}, c: "\xE9", b: 'x: y'}
        m={a: [2], z: {k: null}, c: "\xE9", b: 'x: y'}
        [{a: [2], z: {k: null}, c: "\xE9", b: 'x: y'}]
        {'a': [2], 'z': {'k': None}, 'c': u'\xe9', 'b': 'x: y'}
        {}
        {long: [1000, 1001, 1002, 1003, 1004, 1005, 1006, 1007, 1008, 1009, 1010, 1011, 1012,
            1013, 1014, 1015, 1016, 1017, 1018, 1019, 1020, 1021, 1022, 1023, 1024, 1025,
            1026, 1027, 1028, 1029], text: 'one

            two'}
    3004 3006 3007 3008:
      text: |2

        {a: [2], z: {k: null}, b: 'x: y', c: "\xE9"}
        m={a: [2], z: {k: null}, b: 'x: y', c: "\xE9"}
        [{a: [2], z: {k: null}, b: 'x: y', c: "\xE9"}]
        {'a': [2], 'z': {'k': None}, 'b': 'x: y', 'c': 'é'}
        {}
        {long: [1000, 1001, 1002, 1003, 1004, 1005, 1006, 1007, 1008, 1009, 1010, 1011, 1012,
            1013, 1014, 1015, 1016, 1017, 1018, 1019, 1020, 1021, 1022, 1023, 1024, 1025,
            1026, 1027, 1028, 1029], text: 'one

            two'}
    safe:
      text: |2

        {"a": [2], "z": {"k": null}, "b": "x: y", "c": "é"}
        m={"a": [2], "z": {"k": null}, "b": "x: y", "c": "é"}
        [{"a": [2], "z": {"k": null}, "b": "x: y", "c": "é"}]
        {"a": [2], "z": {"k": null}, "b": "x: y", "c": "é"}
        {}
        {"long": [1000, 1001, 1002, 1003, 1004, 1005, 1006, 1007, 1008, 1009, 1010, 1011, 1012, 1013, 1014, 1015, 1016, 1017, 1018, 1019, 1020, 1021, 1022, 1023, 1024, 1025, 1026, 1027, 1028, 1029], "text": "one\ntwo"}
- name: yamlex-map-as-text
  about: a map from a yamlex file has the same text
  pillar: |
    #!yamlex
    app: {name: web, ports: [80, 443], tls: {on: true}}
  template: |
    {{ pillar.app | string }} {{ 'app=' ~ pillar.app.tls }}
  only: 2017.7 2018.3 2019.2 3004 3006 3007 3008
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008:
      text: |
        {name: web, ports: [80, 443], tls: {true: true}} app={true: true}
