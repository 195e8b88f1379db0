data:
  zone: Zürich
  ratio: 0.30000000000000004
  motd: "one\n\e[1mtwo\n"
  empty: {text: '', list: [], map: {}}
  items: [1, true, null, "a\nb", [x, [y]], {name: web, 80: http}]
