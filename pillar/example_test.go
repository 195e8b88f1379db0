package pillar_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/saltrender/saltrender/pillar"
	"github.com/saltrender/saltrender/renderer"
)

func ExampleLoad() {
	tree := fstest.MapFS{
		"top.sls":    {Data: []byte("base: {'*': [common], 'web*': [web]}")},
		"common.sls": {Data: []byte("app: {port: 80, user: www}")},
		"web.sls":    {Data: []byte("app: {name: {{ grains.id }}}")},
	}
	r, err := renderer.New(renderer.Options{PillarRoots: []renderer.Root{{FS: tree}}})
	if err != nil {
		log.Fatal(err)
	}
	staging := renderer.Overlay{File: &renderer.File{Path: "staging.sls", Text: "app: {port: 8080}"}}
	session, err := r.NewSession(context.Background(), renderer.Minion{ID: "web1", Pillar: []renderer.Overlay{staging}})
	if err != nil {
		log.Fatal(err)
	}
	if err := pillar.Load(session); err != nil {
		log.Fatal(renderer.Report(err))
	}
	fmt.Println(renderer.GoValue(session.Pillar()))
	// Output: map[app:map[name:web1 port:8080 user:www]] <nil>
}
