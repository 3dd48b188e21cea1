package learn

import (
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"hzsh/lang/builtins"
	"hzsh/lang/interp"
	"hzsh/worldgen/hostfs"
)

// Expected values are specified by docs/course.md.

const sums = `"""Sums"""
load("helpers.star", "double")

# Doubling.
def twice(n):
    return double(n)
a = 1; b = 2
twice(b)

# Double 21.
WANT = ["int"]
HINTS = ["It is even."]
# Nobody may see this.
SOLUTION = "answer = twice(21)"
MORAL = "Good."

def check(answer):
    return None if 84 // answer == 2 else "No."
`

// classroom returns a tutor for a folder that holds one lesson and what it loads.
func classroom(source string, out *strings.Builder) (*Tutor, error) {
	host := hostfs.Over(fstest.MapFS{
		"class/01_sums.star": {Data: []byte(source)},
		"class/helpers.star": {Data: []byte("def double(n):\n    return 2 * n\n")},
	})
	config := builtins.Config{Stdout: out, Stderr: out}
	config.Data.Host = host
	course, err := ReadFolder(host, "class")
	return &Tutor{Course: course, Config: config}, err
}

func TestALessonIsCutIntoPages(t *testing.T) {
	want := []Page{{"Doubling.", []Statement{{5, "def twice(n):\n    return double(n)"}, {7, "a = 1; b = 2"}, {8, "twice(b)"}}}}
	for name, source := range map[string]string{
		"clean":              sums,
		"BOM and CRLF":       "\ufeff" + strings.ReplaceAll(sums, "\n", "\r\n"),
		"CR":                 strings.ReplaceAll(sums, "\n", "\r"),
		"no last line break": strings.TrimSpace(sums),
		"trailing spaces":    strings.ReplaceAll(sums, ".\n", ".  \n"),
	} {
		tutor, err := classroom(source, nil)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got := tutor.Course[0]; got.Title != "Sums" || got.Task != "Double 21." || !reflect.DeepEqual(got.Pages, want) {
			t.Errorf("%s: got %q, %+v and %q", name, got.Title, got.Pages, got.Task)
		}
	}
}

func TestAFaultyLessonNamesItsLine(t *testing.T) {
	for _, c := range []struct{ old, faulty, place, message string }{
		{"", "", "ok", "1 of 1 lesson passed"},
		{sums, "", "01_sums.star:1:1", "got no docstring"},
		{`Sums"""`, "Sums\n\nof two\"\"\"", "01_sums.star:1:1", "want only the title"},
		{"twice(b)", "b ** 2", "01_sums.star:8:", "there is no ** operator"},
		{"# Doubling.", "", "01_sums.star:11:1", "fewer than two comments"},
		{`MORAL = "Good."`, "", "01_sums.star:11:1", "got no MORAL"},
		{`["It is even."]`, `"It is even."`, "01_sums.star:12:1", "want a list of one or more strings"},
		{"check(answer)", "check(anwser)", "01_sums.star:18:", "undefined: answer"},
		{"helpers.star", "missing.star", "01_sums.star:2:1", "cannot read"},
		{"double(n)\n", "double(n) // 0\n", "01_sums.star:6:22 in twice\n    return double(n) // 0", "division by zero"},
		{"twice(21)", "thrice(21)", "01_sums.star:14:1", "undefined: thrice"},
		{"twice(21)", "21", "01_sums.star:14:1", "the solution is refused: No."},
		{"twice(21)", "0", "01_sums.star:18:23 in check", "division by zero"},
		{"None if", "True if", "01_sums.star:17:1", "check returned True"},
	} {
		var out strings.Builder
		tutor, err := classroom(strings.Replace(sums, c.old, c.faulty, 1), &out)
		passed := false
		if err == nil {
			passed, err = tutor.Verify(t.Context(), tutor.Course)
		}
		if err != nil {
			out.WriteString(err.Error())
		}
		if got := out.String(); !strings.Contains(got, c.place) || !strings.Contains(got, c.message) || passed != (c.old == "") {
			t.Errorf("with %q: got %v and\n%s\nwant %q and %q", c.faulty, passed, got, c.place, c.message)
		}
	}
}

func TestAFailedCheckGivesItsPlaceButNotItsCode(t *testing.T) {
	var out strings.Builder
	tutor, err := classroom(sums, &out)
	if err != nil {
		t.Fatal(err)
	}
	right, err := tutor.Check(t.Context(), tutor.Course[0], interp.Script{Name: "<answer>", Source: "answer = 0"})
	if got := out.String(); right || err != nil || !strings.Contains(got, "01_sums.star:18:23") || strings.Contains(got, "84") {
		t.Errorf("got %v, %v and %q", right, err, got)
	}
}
