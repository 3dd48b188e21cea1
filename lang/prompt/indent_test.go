package prompt

import "testing"

func TestIndent(t *testing.T) {
	for lines, want := range map[string]string{
		"x = 1":                                  "",
		"if x:  # why":                           "    ",
		"if x:\n\ty = 1":                         "\t",
		"def f():\n  if x:\n    return 1":        "  ",
		"def f():\n    return [\n        1]":     "",
		"def f():\n    if x: return 1":           "    ",
		"if x:\n    y = f(1,":                    "        ",
		"if x:\n    y = {\n        1: 2,\n    }": "    ",
		"if x:\n    y = '''a:":                   "",
		"if (a and\n        b):":                 "    ",
	} {
		if got := Indent(lines + "\n"); got != want {
			t.Errorf("%q: got %q, want %q", lines, got, want)
		}
	}
}

func TestAlignBranch(t *testing.T) {
	const nested = "if a:\n    if b:\n        x = 1\n"
	for _, c := range []struct{ earlier, line, want string }{
		{nested, "        else:", "    else:"},
		{nested, "    elif ", "    elif "},
		{nested, "else:", "else:"},
		{nested + "    else:\n        x = 2\n", "        else:", "else:"},
		{nested + "    y = 2\n", "    else:", "else:"},
		{"for a in b:\n    x = 1\n", "    else:", ""},
		{"if a:\n    x = '''\n", "    else:", ""},
		{nested, "        elsewhere:", ""},
	} {
		if got, _ := AlignBranch(c.earlier, c.line); got != c.want {
			t.Errorf("%q after %q: got %q, want %q", c.line, c.earlier, got, c.want)
		}
	}
}
