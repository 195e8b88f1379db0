package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/saltrender/saltrender/internal/python/value"
)

// timeFlag is a date, with or without a time and a zone.
type timeFlag struct{ time.Time }

func (*timeFlag) Type() string   { return "time" }
func (*timeFlag) String() string { return "" }

func (t *timeFlag) Set(text string) error {
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", time.DateTime, time.DateOnly} {
		if parsed, err := time.Parse(layout, text); err == nil {
			t.Time = parsed.UTC()
			return nil
		}
	}
	return errors.New("write it as 2025-06-01 or 2025-06-01T12:00:00Z")
}

// limitsFlag takes one NAME=N at a time.
type limitsFlag value.Limits

func (*limitsFlag) Type() string   { return "limit" }
func (*limitsFlag) String() string { return "" }

func (l *limitsFlag) Set(text string) error {
	name, number, _ := strings.Cut(text, "=")
	n, err := strconv.Atoi(number)
	if err != nil || n <= 0 {
		return errors.New("write it as NAME=N, with a whole number above 0")
	}
	switch name {
	case "depth":
		l.Depth = n
	case "steps":
		l.Steps = int64(n)
	case "items":
		l.Items = n
	case "bytes":
		l.Bytes = n
	case "memory":
		l.Memory = int64(n)
	case "time":
		l.Time = time.Duration(n) * time.Second
	case "regex":
		l.Regex = time.Duration(n) * time.Second
	default:
		return errors.New("the limits are depth, steps, items, bytes, memory, time and regex")
	}
	return nil
}

// choiceFlag is one of a few words.
type choiceFlag struct {
	chosen  string
	choices []string
}

// choice declares a flag whose default is its first choice.
func choice(flags *pflag.FlagSet, name, usage string, choices ...string) *string {
	flag := &choiceFlag{chosen: choices[0], choices: choices}
	flags.Var(flag, name, usage+": "+strings.Join(choices, ", "))
	return &flag.chosen
}

func (*choiceFlag) Type() string     { return "choice" }
func (c *choiceFlag) String() string { return c.chosen }

func (c *choiceFlag) Set(text string) error {
	if !slices.Contains(c.choices, text) {
		return fmt.Errorf("choose one of %s", strings.Join(c.choices, ", "))
	}
	c.chosen = text
	return nil
}
