package renderer_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"strings"
	"testing/fstest"

	"github.com/saltrender/saltrender/renderer"
)

func Example() {
	tree := fstest.MapFS{"motd": {Data: []byte("{{ grains.id }} runs {{ grains.os }}: {{ {'debug': none} }}")}}
	for _, dialect := range []string{"2018.3", "safe"} {
		r, err := renderer.New(renderer.Options{Dialect: dialect, FileRoots: []renderer.Root{{FS: tree}}})
		if err != nil {
			log.Fatal(err)
		}
		session, err := r.NewSession(context.Background(), renderer.Minion{ID: "web1", OS: "rocky-9"})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(session.Render("salt://motd"))
	}
	// Output:
	// web1 runs Rocky: {'debug': None} <nil>
	// web1 runs Rocky: {"debug": null} <nil>
}

func ExampleFunc() {
	r, err := renderer.New(renderer.Options{
		Filters: map[string]renderer.Func{
			"shout": func(_ context.Context, args renderer.Args) (renderer.Value, error) {
				text, ok := renderer.AsString(args.At(0))
				if !ok {
					return nil, errors.New("shout needs text")
				}
				return renderer.Str(strings.ToUpper(text)), nil
			},
		},
		Functions: map[string]renderer.Func{
			"site.lookup": func(context.Context, renderer.Args) (renderer.Value, error) {
				return renderer.ValueOf(map[string]any{"city": "oslo", "racks": []int{4, 7}})
			},
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	session, err := r.NewSession(context.Background(), renderer.Minion{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(session.RenderFile(&renderer.File{Text: "{% set site = salt['site.lookup']() %}{{ site.city | shout }} {{ site.racks | sum }}"}))
	// Output: OSLO 11 <nil>
}

func ExampleError() {
	r, err := renderer.New(renderer.Options{})
	if err != nil {
		log.Fatal(err)
	}
	session, err := r.NewSession(context.Background(), renderer.Minion{})
	if err != nil {
		log.Fatal(err)
	}
	_, err = session.RenderFile(&renderer.File{Path: "motd", Text: "Welcome\nup {{ salt['cmd.run']('uptime') }}"})

	for _, failure := range renderer.Errors(err) {
		var call *renderer.UnansweredError
		if errors.As(failure, &call) {
			fmt.Printf("%s, line %d, needs a mock for %s\n", failure.Pos.Path(), failure.Pos.Line(), call.Function)
		}
	}
	// Output: motd, line 2, needs a mock for cmd.run
}

func ExampleParseMap() {
	mocks, err := renderer.ParseMap(&renderer.File{Text: "cmd.run: [{args: [uptime], return: 3 days}]"})
	if err != nil {
		log.Fatal(err)
	}
	r, err := renderer.New(renderer.Options{Mocks: mocks})
	if err != nil {
		log.Fatal(err)
	}
	session, err := r.NewSession(context.Background(), renderer.Minion{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(session.RenderFile(&renderer.File{Text: "up {{ salt['cmd.run']('uptime') }}"}))
	// Output: up 3 days <nil>
}
