// Package page writes the self-contained page that replays a run. Its script and
// style are the plain files in assets, and its data is one string within it.
package page

import (
	"embed"
	"html/template"
	"io"
	"slices"
)

//go:embed assets
var assets embed.FS

// scripts are in the order in which they need each other.
var scripts = []string{"run.js", "mesh.js", "camera.js", "shaders.js", "stage.js", "panels.js", "tree.js", "main.js"}

func asset(name string) string {
	text, err := assets.ReadFile("assets/" + name)
	if err != nil {
		panic(err) // the names are constants
	}
	return string(text)
}

// Write writes a page that starts with the given data, which Data.Encode made.
func Write(w io.Writer, title, data string) error { return write(w, title, data, scripts) }

// WriteLive writes a page that gets its data from the server that sent it.
func WriteLive(w io.Writer) error {
	return write(w, "hzsh", "", append(slices.Clip(scripts), "live.js"))
}

func write(w io.Writer, title, data string, scripts []string) error {
	parts := struct {
		Title   string
		Data    template.HTML // base64 holds no markup
		Style   template.CSS
		Scripts []template.JS
	}{Title: title, Data: template.HTML(data), Style: template.CSS(asset("page.css"))}
	for _, name := range scripts {
		parts.Scripts = append(parts.Scripts, template.JS(asset(name)))
	}
	return template.Must(template.New("page").Parse(asset("page.html"))).Execute(w, parts)
}
