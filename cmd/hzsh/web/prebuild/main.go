// Command prebuild makes the parts of the site that come from Go, and that the page needs before
// its engine has arrived. It writes files to the folder that it is given, and prints the lessons'
// titles and the examples as JSON, for build.js to put in the page's script.
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"log"
	"os"
	"path/filepath"

	"hzsh/cmd/hzsh/web/internal/shell"
	"hzsh/examples"
	"hzsh/lang/learn"
	"hzsh/runtime/output"
	"hzsh/runtime/render"
	"hzsh/runtime/vanilla"
)

// firstExample is what a first visit shows.
const firstExample = "first_tree.star"

type content struct {
	Game     string            `json:"game"`
	First    string            `json:"first"`
	Lessons  []lesson          `json:"lessons"`
	Examples map[string]string `json:"examples"` // sources, by name
}

type lesson struct {
	Name  string `json:"name"`
	Title string `json:"title"`
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: prebuild FOLDER")
	}
	if err := build(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func build(folder string) error {
	c, err := readContent()
	if err != nil {
		return err
	}
	picture, err := pictureOf(c.Examples[firstExample])
	if err != nil {
		return err
	}
	file := func(name string) output.Target { return output.Target{Path: filepath.Join(folder, name)} }
	return errors.Join(
		file("first.png").WriteBytes(picture),
		file("replay.html").Write(render.WriteFramePage),
		json.NewEncoder(os.Stdout).Encode(c),
	)
}

func readContent() (content, error) {
	c := content{Game: vanilla.Version, First: firstExample, Examples: map[string]string{}}
	course, err := learn.Read(examples.Files)
	if err != nil {
		return c, err
	}
	for _, l := range course {
		c.Lessons = append(c.Lessons, lesson{l.Name, l.Title})
	}
	names, err := fs.Glob(examples.Files, "*.star")
	if err != nil {
		return c, err
	}
	for _, name := range names {
		source, err := examples.Files.ReadFile(name)
		if err != nil {
			return c, err
		}
		c.Examples[name] = string(source)
	}
	return c, nil
}

// pictureOf runs a script as the page would, and returns the picture that it shows.
func pictureOf(source string) ([]byte, error) {
	request, err := json.Marshal(map[string]any{
		"do":   "run",
		"with": map[string]string{"name": firstExample, "source": source},
		"view": map[string]int{"width": 1000}, // more than any picture takes
	})
	if err != nil {
		return nil, err
	}
	var picture, last []byte
	shell.New(func(event, attachment []byte) {
		last = event
		if attachment != nil {
			picture = bytes.Clone(attachment)
		}
	}).Handle(context.Background(), request)
	if picture == nil {
		return nil, errors.New(firstExample + " shows no picture: " + string(last))
	}
	return picture, nil
}
