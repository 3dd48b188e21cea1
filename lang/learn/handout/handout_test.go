package handout

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"html"
	"image/png"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"hzsh/lang/builtins"
	"hzsh/lang/learn"
	"hzsh/worldgen/hostfs"
)

// Expected values are specified by docs/course.md.

const exercise = `
# The task.
WANT = ["int"]
HINTS = ["First TEXT", "Second"]
SOLUTION = "answer = 'TEXT'"
MORAL = "Moral TEXT"
def check(answer):
    return None
`

// pageOf returns the page for a lesson that lies in a teacher's folder.
func pageOf(t *testing.T, folder, source string) string {
	t.Helper()
	course, err := learn.ReadFolder(hostfs.Over(fstest.MapFS{folder + "/3_x.star": {Data: []byte(source)}}), folder)
	if err != nil {
		t.Fatal(err)
	}
	h, err := Make(t.Context(), course[0], builtins.Config{})
	if err != nil {
		t.Fatal(err)
	}
	var page strings.Builder
	if err := h.Write(&page); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

func TestAPageHasTheWholeLesson(t *testing.T) {
	page := pageOf(t, "home/class", "'Title'\n# Some `code`.\n#\n#     a  listing\n#     b  that ends in a sentence\n"+`
text = """one
two"""
print(text)
chart({"tall": 4, "short": 1})
`+exercise)
	rest := page
	for _, want := range []string{
		`<h1><small>Lesson 3</small> Title</h1>`,
		`<p>Some <code>code</code>.</p>`,
		`<span class="line">a  listing`,
		`<span class="line wraps">b  that ends in a sentence`,
		`<span class="green">two&#34;&#34;&#34;</span>`,
		"<samp><span class=\"line\">one\n</span><span class=\"line\">two\n</span></samp>",
		`short</th><td><span class="bar" style="--share: 0.250"></span>1</td>`,
		`<p>The task.</p>`,
		`<code>hzsh learn 3 --lessons class</code>`,
		"<details>\n<summary>Hint 2 of 2</summary>\n<p>Second</p>",
		"<details>\n<summary>One solution</summary>",
		"<p>Moral TEXT</p>\n</details>",
	} {
		var found bool
		if _, rest, found = strings.Cut(rest, want); !found {
			t.Fatalf("want %q, in its place in:\n%s", want, page)
		}
	}
}

func TestPicturesAreInThePage(t *testing.T) {
	page := pageOf(t, "class", `'Title'
# A page.
show(world.place(features.simple_block("poppy"), at = (8, 70, 8)))
world.map(densities.constant(1), radius = 8)
`+exercise)
	images := regexp.MustCompile(`<img alt="(.*?)" (width="\d+" height="\d+") src="data:image/png;base64,(.*?)">`).FindAllStringSubmatch(page, -1)
	if len(images) != 2 || !strings.Contains(images[0][1], "1 poppy") || !strings.HasPrefix(images[1][1], "map of") {
		t.Fatalf("got %d pictures, want a poppy and a map, each described", len(images))
	}
	for _, image := range images {
		file, err := base64.StdEncoding.DecodeString(html.UnescapeString(image[3]))
		if err != nil {
			t.Fatal(err)
		}
		picture, err := png.Decode(bytes.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		if size := picture.Bounds().Size(); image[2] != fmt.Sprintf(`width="%d" height="%d"`, size.X, size.Y) {
			t.Errorf("got %s for a picture of %v", image[2], size)
		}
	}
	if outside := regexp.MustCompile(`(src|href)="[^d]|url\(|@import|<script`).FindString(page); outside != "" {
		t.Errorf("the page has %s, want nothing that loads or runs", outside)
	}
}

func TestALessonsTextStaysText(t *testing.T) {
	const source = "'Title TEXT'\n# Prose TEXT `TEXT`\n#\n#     TEXT\nprint('TEXT')\nchart(['TEXT'])\n" + exercise
	const markup = "<b x=y>&amp;\x1b[31m"
	tags := func(page string) []string { return regexp.MustCompile(`</?\w+`).FindAllString(page, -1) }
	plain := pageOf(t, "TEXT", source)
	marked := pageOf(t, markup, strings.ReplaceAll(source, "TEXT", markup))
	if !slices.Equal(tags(marked), tags(plain)) || strings.Contains(marked, "\x1b") {
		t.Errorf("markup in a lesson changed the page's own:\n%s", marked)
	}
	if got, want := strings.Count(marked, `&lt;b x=y&gt;&amp;amp;\x1b[31m`), strings.Count(plain, "TEXT"); got != want {
		t.Errorf("got the text %d times, want %d", got, want)
	}
}
