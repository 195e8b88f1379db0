package engine

import (
	"io"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/flosch/pongo2/v6"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
)

const (
	// tagPrefix keeps our tags apart from Django's in pongo2's one registry.
	tagPrefix = "sr_"
	// These tags have no counterpart in Jinja: two enclose the file, and one is a run of text and prints.
	rootTag   = tagPrefix + "root"
	endTag    = tagPrefix + "eof"
	outputTag = tagPrefix + "out"
	// frameKey is the one entry of the context that pongo2 is given.
	frameKey = "frame"
)

// pongo2 gives a tag parser no state but the file's name, so each parse has a name of its own.
var (
	builders   sync.Map // from that name to its *builder
	parseCount atomic.Uint64
)

// The registry has no lock, so it is safe to change only before main starts.
func init() {
	register := func(name string) {
		if err := pongo2.RegisterTag(name, parseTag); err != nil {
			panic(err)
		}
	}
	register(rootTag)
	register(outputTag)
	for _, keyword := range syntax.Keywords {
		register(tagPrefix + keyword)
	}
}

func parseTag(doc *pongo2.Parser, start *pongo2.Token, _ *pongo2.Parser) (pongo2.INodeTag, *pongo2.Error) {
	b, found := builders.Load(start.Filename)
	if !found {
		return nil, doc.Error("this tag is internal to saltrender", start)
	}
	return b.(*builder).tag(doc, start.Val), nil
}

// lower writes the pongo2 source for a file.
func lower(file syntax.Body) string {
	var text strings.Builder
	text.WriteString("{%" + rootTag + "%}")
	inOutput := false
	for node := range file.All() {
		tag, isTag := node.(syntax.Tag)
		if isTag {
			text.WriteString("{%" + tagPrefix)
			text.WriteString(tag.Head().Keyword)
			text.WriteString("%}")
		} else if !inOutput {
			text.WriteString("{%" + outputTag + "%}")
		}
		inOutput = !isTag
	}
	text.WriteString("{%" + endTag + "%}")
	return text.String()
}

func isStatement(node syntax.Node) bool {
	switch node.(type) {
	case *syntax.Text, *syntax.Print:
		return false
	}
	return true
}

// loweredSource is a pongo2 loader of one file.
type loweredSource string

func (loweredSource) Abs(_, name string) string       { return name }
func (s loweredSource) Get(string) (io.Reader, error) { return strings.NewReader(string(s)), nil }

// parseStructure has pongo2 build the tree that it will walk.
func (c *compiler) parseStructure(file syntax.Body) (*rootNode, error) {
	b := &builder{compiler: c, rest: file}
	name := "saltrender:" + strconv.FormatUint(parseCount.Add(1), 10)
	builders.Store(name, b)
	defer builders.Delete(name)
	// A set is not safe to share between parses, and costs little.
	tree, err := pongo2.NewSet(name, loweredSource(lower(file))).FromFile(name)
	c.tree = tree
	return &b.top, err
}

// tagNode is a statement in pongo2's tree. It gets its action once the whole file is parsed.
type tagNode struct {
	written   syntax.Body // one tag or compound, or a run of text and prints
	statement statement
	run       action
}

// Execute implements pongo2.INodeTag.
func (n *tagNode) Execute(_ *pongo2.ExecutionContext, writer pongo2.TemplateWriter) *pongo2.Error {
	return toPongo(n.run(writer.(*frame)))
}

// rootNode encloses the file, to hand the frame down as the writer.
type rootNode struct {
	body *body
	run  action
}

// Execute implements pongo2.INodeTag.
func (n *rootNode) Execute(ctx *pongo2.ExecutionContext, _ pongo2.TemplateWriter) *pongo2.Error {
	f := ctx.Public[frameKey].(*frame)
	f.pongo = ctx
	return toPongo(n.run(f))
}

// execute has pongo2 walk a whole template.
func (t *template) execute(f *frame) error {
	err := t.tree.ExecuteWriterUnbuffered(pongo2.Context{frameKey: f}, f)
	if failure, ok := err.(*pongo2.Error); ok { //nolint:errorlint // pongo2 returns our own value
		return fromPongo(failure)
	}
	return err
}

// pongo2 has no loop controls, so they travel as errors.
var (
	errBreak    = &pongo2.Error{}
	errContinue = &pongo2.Error{}
)

func toPongo(err error) *pongo2.Error {
	switch err := err.(type) { //nolint:errorlint // loop controls are never wrapped
	case nil:
		return nil
	case *pongo2.Error:
		return err
	}
	return &pongo2.Error{OrigError: err}
}

func fromPongo(err *pongo2.Error) error {
	switch {
	case err == nil:
		return nil
	case err.OrigError == nil:
		return err
	}
	return err.OrigError
}
