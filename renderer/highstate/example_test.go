package highstate_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/saltrender/saltrender/renderer"
	"github.com/saltrender/saltrender/renderer/highstate"
)

func Example() {
	tree := fstest.MapFS{
		"top.sls": {Data: []byte("base: {'web*': [nginx]}")},
		"nginx/init.sls": {Data: []byte(`
/etc/nginx/nginx.conf:
  file.managed:
    - source: salt://nginx/nginx.conf
    - template: jinja
    - require:
      - pkg: nginx
nginx: pkg.installed
`)},
		"nginx/nginx.conf": {Data: []byte("server_name {{ grains.id }};")},
	}
	r, err := renderer.New(renderer.Options{FileRoots: []renderer.Root{{FS: tree}}})
	if err != nil {
		log.Fatal(err)
	}
	session, err := r.NewSession(context.Background(), renderer.Minion{ID: "web1"})
	if err != nil {
		log.Fatal(err)
	}
	result, err := highstate.Compile(session)
	if err != nil {
		log.Fatal(err)
	}

	chunks, err := result.RunOrder()
	if err != nil {
		log.Fatal(err)
	}
	for _, chunk := range chunks {
		fmt.Printf("%s.%s %s (line %d)\n", chunk.State, chunk.Function, chunk.Name, chunk.Pos.Line())
	}

	files, err := result.Files()
	if err != nil {
		log.Fatal(err)
	}
	for _, file := range files {
		fmt.Printf("%s: %s\n", file.Path, file.Contents)
	}
	// Output:
	// pkg.installed nginx (line 8)
	// file.managed /etc/nginx/nginx.conf (line 2)
	// /etc/nginx/nginx.conf: server_name web1;
}
