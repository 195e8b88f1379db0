package cli

import (
	"context"
	"io"
	"strings"
	"testing"
)

type faultyWriter struct{}

func (faultyWriter) Write([]byte) (int, error) { panic("out of \x1b order") }

func TestPanicIsAnInternalError(t *testing.T) {
	var diagnostics strings.Builder
	code := Run(t.Context(), []string{"saltrender", "--version"}, Streams{Out: faultyWriter{}, Err: &diagnostics})
	if code != exitUsage || !strings.HasPrefix(diagnostics.String(), "internal error: out of \uFFFD order\n") {
		t.Errorf("exit %d: %s", code, &diagnostics)
	}
}

func TestInterruptEndsTheWaitForInput(t *testing.T) {
	silent, keyboard := io.Pipe()
	defer keyboard.Close()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var output strings.Builder
	if code := Run(ctx, []string{"saltrender", "render", "-"}, Streams{silent, &output, &output}); code != exitInterrupted || output.Len() > 0 {
		t.Errorf("exit %d: %s", code, &output)
	}
}
