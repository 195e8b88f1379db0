package rules

import (
	"strings"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/salt/render"
	"github.com/saltrender/saltrender/internal/source"
)

// ImportedCiphertext is an encrypted file that is read with import_yaml, where nothing decrypts it.
var ImportedCiphertext = &check.Rule{
	Name:        "imported-ciphertext",
	Severity:    check.Warning,
	Explanation: "import_yaml ignores the #! line of the file that it reads, so the values stay encrypted.",
	Template:    findImportedCiphertext,
}

func findImportedCiphertext(t *check.Template) {
	own, _ := render.NamedPipe(t.File.Text)
	byDefault, _ := value.AsString(t.Minion.Opts.Get("renderer"))
	if !check.IsSLS(t.File) || strings.Contains(own+byDefault, "gpg") || strings.Contains(t.File.Text, "decrypt") ||
		strings.Contains(t.File.Text, "slsutil.renderer") || value.Truthy(t.Minion.Opts.Get("decrypt_pillar")) {
		return
	}
	for node := range t.Body.All() {
		tag, imports := node.(*syntax.Import)
		if !imports || !strings.Contains(check.Source(t.File, tag.Bounds()), "import_yaml") {
			continue
		}
		for e := range syntax.Expressions(tag) {
			if name, isText := syntax.StringOf(e); isText && isEncrypted(t.Beside(name)) {
				t.Report(t.File.At(tag.Bounds().Start), name+" stays encrypted; add gpg to this file's own #! line")
			}
		}
	}
}

func isEncrypted(file *source.File) bool {
	if file == nil {
		return false
	}
	pipe, named := render.NamedPipe(file.Text)
	return named && strings.Contains(pipe, "gpg") && strings.Contains(file.Text, "-----BEGIN PGP MESSAGE-----")
}
