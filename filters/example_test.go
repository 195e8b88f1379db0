package filters_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/flosch/pongo2/v6"

	"github.com/saltrender/saltrender/filters"
	"github.com/saltrender/saltrender/renderer"
)

func ExampleRegisterPongo2() {
	if err := filters.RegisterPongo2(); err != nil {
		log.Fatal(err)
	}
	template := pongo2.Must(pongo2.FromString(`{{ site|json }}
{{ site|yaml:false }}
{% with extra=text|load_yaml %}{{ extra.workers }}{% endwith %}`))
	text, err := template.Execute(pongo2.Context{
		"site": map[string]any{"name": "example.com", "ports": []int{80, 443}},
		"text": "workers: 4",
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(text)
	// Output:
	// {"name": "example.com", "ports": [80, 443]}
	// name: example.com
	// ports:
	// - 80
	// - 443
	// 4
}

// A filter that is registered with pongo2 needs no more to be used in Jinja.
func Example_pongo2FilterInJinja() {
	shout := func(input, marks *pongo2.Value) (*pongo2.Value, *pongo2.Error) {
		return pongo2.AsValue(strings.ToUpper(input.String()) + strings.Repeat("!", marks.Integer())), nil
	}
	if !pongo2.FilterExists("shout") {
		if err := pongo2.RegisterFilter("shout", shout); err != nil {
			log.Fatal(err)
		}
	}
	tree, err := renderer.New(renderer.Options{})
	if err != nil {
		log.Fatal(err)
	}
	session, err := tree.NewSession(context.Background(), renderer.Minion{})
	if err != nil {
		log.Fatal(err)
	}
	text, err := session.RenderFile(&renderer.File{Path: "motd", Text: "{{ ['hello', 'world']|map('shout', 2)|join(' ') }}"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(text)
	// Output: HELLO!! WORLD!!
}
