package highstate_test

import "testing"

func TestASlotInsideAnArgumentIsNotWrittenAsText(t *testing.T) {
	files := tree{"t.sls": `
/list: {file.managed: [contents: ['__slot__:salt:test.echo(x)']]}
/map: {file.serialize: [dataset: {a: '__slot__:salt:test.echo(x)'}]}
/both: {file.serialize: [dataset: [a: '__slot__:salt:test.echo(x)']]}`}
	for dialect, evaluated := range map[string]bool{"2019.2": false, "3004": true} {
		written, err := compile(t, dialect, files).Files()
		if err != nil || len(written) != 3 {
			t.Fatalf("%s: %d files, %v", dialect, len(written), err)
		}
		for _, file := range written {
			if (file.Skipped != "") != evaluated {
				t.Errorf("%s: %s is %q, skipped for %q", dialect, file.Path, file.Contents, file.Skipped)
			}
		}
	}
}
