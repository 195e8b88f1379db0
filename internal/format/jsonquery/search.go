// Package jsonquery evaluates JMESPath expressions as the Python library that Salt uses does.
//
// A Go library parses them. Its evaluator is of no use here, because it has neither ordered maps nor integers.
package jsonquery

import (
	"errors"
	"fmt"
	"strings"

	"github.com/jmespath-community/go-jmespath/pkg/parsing"

	"github.com/saltrender/saltrender/internal/format/jsonio"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// Search is the result of an expression for data.
func Search(rt *value.Runtime, expression string, data value.Value) (value.Value, error) {
	q := &query{rt: rt}
	tree, err := q.parse(expression)
	if err != nil {
		return nil, err
	}
	return q.evaluate(tree, data)
}

type node = parsing.ASTNode

type query struct {
	rt       *value.Runtime
	literals []value.Value
}

// longestQuery keeps the parser's recursion within the stack.
const longestQuery = 1 << 16

func (q *query) parse(expression string) (node, error) {
	if len(expression) > longestQuery {
		return node{}, value.Unsupported.New("a JMESPath expression cannot be longer than %d bytes", longestQuery)
	}
	numbered, err := q.numberLiterals(expression)
	if err != nil {
		return node{}, err
	}
	tree, err := parsing.NewParser().Parse(numbered)
	if err == nil {
		err = refuseExtensions(tree)
	}
	if err != nil {
		return node{}, value.ValueError.New("invalid JMESPath expression %q: %v", expression, err)
	}
	return tree, nil
}

// numberLiterals replaces each literal by its index in q.literals, since the parser would read
// every number as a float and lose the order of keys.
func (q *query) numberLiterals(expression string) (string, error) {
	var numbered strings.Builder
	for rest := expression; ; {
		start := strings.IndexAny(rest, "`'\"")
		unquoted := rest
		if start >= 0 {
			unquoted = rest[:start]
		}
		if !value.IsASCII(unquoted) {
			// The parser's lexer panics on one such character.
			return "", value.ValueError.New("invalid JMESPath expression %q: put a key that is not ASCII in double quotes", expression)
		}
		if start < 0 {
			return numbered.String() + rest, nil
		}
		quote, end := rest[start:start+1], start+1
		for ; end < len(rest) && rest[end] != quote[0]; end++ {
			if rest[end] == '\\' {
				end++
			}
		}
		if end >= len(rest) {
			return "", value.ValueError.New("invalid JMESPath expression %q: a %s is not closed", expression, quote)
		}
		if quote == `"` {
			numbered.WriteString(rest[:end+1])
		} else {
			fmt.Fprintf(&numbered, "%s`%d`", rest[:start], len(q.literals))
			literal, err := q.readLiteral(quote, strings.ReplaceAll(rest[start+1:end], `\`+quote, quote))
			if err != nil {
				return "", err
			}
			q.literals = append(q.literals, literal)
		}
		rest = rest[end+1:]
	}
}

func (q *query) readLiteral(quote, body string) (value.Value, error) {
	if quote == "'" {
		return value.Str(body), nil
	}
	if literal, err := jsonio.Load(q.rt, &source.Text{String: body}); err == nil {
		return literal, nil
	}
	// What is not JSON is a string without its quotes.
	literal, err := jsonio.Load(q.rt, &source.Text{String: `"` + strings.TrimLeftFunc(body, value.IsSpace) + `"`})
	if err != nil {
		return nil, value.ValueError.New("invalid JMESPath literal `%s`", body)
	}
	return literal, nil
}

// refuseExtensions rejects what the parser accepts beyond the language that Salt reads.
func refuseExtensions(tree node) error {
	switch tree.NodeType {
	case parsing.ASTArithmeticExpression, parsing.ASTArithmeticUnaryExpression:
		return errors.New("there is no arithmetic; put a key with a hyphen in double quotes")
	case parsing.ASTRootNode, parsing.ASTLetExpression, parsing.ASTVariable, parsing.ASTBinding:
		return errors.New("there are no variables")
	}
	for _, child := range tree.Children {
		if err := refuseExtensions(child); err != nil {
			return err
		}
	}
	return nil
}
