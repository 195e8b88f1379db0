- name: keyword-order-in-a-hash-table
  about: Keywords whose hashes collide keep the order of each dict that Python 2 passes them through.
  template: |
    {% macro m() %}{{ kwargs.keys()|list }}{% endmacro %}{% set d, o = {}, odict() -%}
    {% do d.update(y=1, a=1, i=1) %}{% do o.update(port=1, name=1, z=1, mode=1) -%}
    {{ dict(y=1, a=1).keys()|list }} {{ dict(y=1, **{'a': 1}).keys()|list }} {{ m(y=1, a=1, i=1) }} {{ d.keys()|list }}
    {{ odict(port=1, name=1, z=1, mode=1).keys()|list }} {{ o.keys()|list }}
  want:
    2017.7 2018.3 2019.2:
      text: |
        ['y', 'a'] ['a', 'y'] ['y', 'a', 'i'] ['y', 'a', 'i']
        ['port', 'z', 'mode', 'name'] ['z', 'mode', 'name', 'port']
    3004 3006 3007 3008 safe:
      text: |
        ['y', 'a'] ['y', 'a'] ['y', 'a', 'i'] ['y', 'a', 'i']
        ['port', 'name', 'z', 'mode'] ['port', 'name', 'z', 'mode']
- name: loop-object-is-an-iterator
  template: |
    {% for a in [1, 2, 3] %}{{ a }} {{ loop is iterable }}{% for b in loop %} {{ b[0] }}{% endfor %}{% endfor %}
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      text: |
        1 True 2 3
- name: data-import-evaluates-its-name-twice
  about: Salt 3007 also uses the expression as the label of a profile block.
  template: |
    {% set names = ['b', 'a'] %}{% import_text names.pop() as text %}{{ text }} {{ names }}
  files:
    salt/a: first
    salt/b: second
  want:
    2017.7 2018.3 2019.2:
      text: |
        first ['b']
    3004 3006 3007 3008 safe:
      text: |
        second []
- name: include-name-with-a-final-slash
  template: |
    {% include 'a/' ignore missing %}end
  files:
    salt/a: found
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      text: |
        end
- name: unreached-bare-include-in-a-recursive-loop
  template: |
    {% for a in [1] recursive %}{% if not a %}{% include 'a' without context %}{% endif %}{{ a }}{% endfor %}
  files:
    salt/a: found
  want:
    2017.7 2018.3 2019.2:
      text: |
        1
    3004 3006 3007 3008 safe:
      error: template not rendered
- name: import-sees-the-context-as-it-was
  template: |
    {% set a = 1 %}{% import 'lib' as first with context %}{% set a, b = 2, 3 %}{% import 'lib' as second with context -%}
    {% set a = 4 %}{{ first.show() }} {{ second.show() }}
  files:
    salt/lib: '{% macro show() %}{{ a }}{{ b|default(''-'') }}{% endmacro %}'
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      text: |
        1- 23
- name: include-in-a-childs-macro-after-the-parent-sets
  template: |
    {% extends 'base' %}{% set z = 0 %}{% set a = 'child' %}{% macro m() %}{% include 'show' %}{% endmacro %}
  files:
    salt/base: '{% set a = ''parent'' %}{{ m() }}'
    salt/show: '{{ a }}'
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      text: |
        child
- name: jinja-env-bad-newline-sequence
  template: |
    a
  config:
    jinja_env:
      newline_sequence: \n
  want:
    '2017.7':
      text: |
        a
    2018.3 2019.2 3004 3006 3007 3008 safe:
      error: template not rendered
- name: spread-keywords-keep-their-string-type
  pillar: |
    site: {port: 80}
  template: |
    {% macro m() %}{{ kwargs }}{% endmacro %}{% set d = {} %}{% do d.update(**pillar.site) -%}
    {{ dict({'a': 1}, **pillar.site) }} {{ m(**pillar.site) }} {{ d }}
  want:
    2017.7 3004 3006 3007 3008:
      text: |
        {'a': 1, 'port': 80} {'port': 80} {'port': 80}
    2018.3 2019.2:
      text: |
        {'a': 1, u'port': 80} {u'port': 80} {u'port': 80}
    safe:
      text: |
        {"a": 1, "port": 80} {"port": 80} {"port": 80}
- name: imported-template-is-already-escaped
  template: |
    {% import 'a' as a %}{{ a|e }} {{ a|string|e }}
  files:
    salt/a: <b>
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      text: |
        <b> &lt;b&gt;
- name: dict-of-an-allowed-undefined
  template: |
    {{ dict(absent, a=1) }}
  config:
    allow_undefined: true
  want:
    2017.7 2018.3 2019.2:
      text: |
        {'a': 1}
    '3004':
      error: 'SaltRenderError: Jinja variable ''absent'' is undefined'
    3006 3007 3008 safe:
      error: 'SaltRenderError: Jinja variable ''absent'' is undefined; line 1'
- name: long-integer-is-not-folded
  about: Jinja 2.8 leaves an expression as it is written if its value holds a long.
  template: |
    {% set y = 2 %}{% set a, b = (-(2 ** 70)) ** y, [2 ** 70, 1 / 3]|list %}{{ a }} {{ b }}
  want:
    2017.7 2018.3 2019.2:
      text: |
        1393796574908163946345982392040522594123776 [1180591620717411303424L, 0.333333333333]
    3004 3006 3007 3008 safe:
      text: |
        -1393796574908163946345982392040522594123776 [1180591620717411303424, 0.3333333333333333]
- name: unknown-filter-behind-a-constant
  about: Jinja 2.9 to 2.11 look up every filter of a template before they run it, even one that a constant rules out.
  template: |
    {{ 1.0 or (x | nope) }}
  want:
    2017.7 2018.3 3006 3007 3008 safe:
      text: |
        1.0
    '2019.2':
      error: template not rendered
    '3004':
      error: 'SaltRenderError: Jinja error: ''nope'' KeyError: ''nope'' ; line 1'
- name: unknown-test-behind-a-constant
  about: The same holds for a test, in a tag.
  template: |
    {% set on = false and x is nope %}{{ on }}
  want:
    2017.7 2018.3 3006 3007 3008 safe:
      text: |
        False
    2019.2 3004:
      error: 'SaltRenderError: Jinja error: ''nope'' KeyError: ''nope'' ; line 1'
- name: unknown-filter-behind-a-constant-if
  about: The same holds in an inline if.
  template: |
    {{ 'a' if true else x | nope }}
  want:
    2017.7 2018.3 3006 3007 3008 safe:
      text: |
        a
    '2019.2':
      error: template not rendered
    '3004':
      error: 'SaltRenderError: Jinja error: ''nope'' KeyError: ''nope'' ; line 1'
