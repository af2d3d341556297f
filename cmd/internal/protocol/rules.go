package protocol

import (
	"context"

	"github.com/houserule-lang/houserule/cmd/internal/bundled"
	"github.com/houserule-lang/houserule/eval"
	"github.com/houserule-lang/houserule/lang"
)

// The operations on whole rulesets.

func (h *Handler) list(ctx context.Context, _ *request) (any, error) {
	type game struct {
		Name   string `json:"name"`
		Title  string `json:"title"`
		Source string `json:"source"`
	}
	reply := struct {
		Bundled []game   `json:"bundled"`
		Loaded  []string `json:"loaded"`
	}{Loaded: append([]string{}, sortedKeys(h.shelf.loaded)...)}
	for _, name := range bundled.Names() {
		set, err := h.shelf.find(ctx, name)
		if err != nil {
			return nil, err
		}
		reply.Bundled = append(reply.Bundled, game{name, set.description.Title, set.source})
	}
	return reply, nil
}

// load leaves an earlier ruleset of the same name in place when the new text has mistakes.
func (h *Handler) load(ctx context.Context, q *request) (any, error) {
	if err := h.shelf.room(q.Name, len(*q.Source)); err != nil {
		return nil, err
	}
	set, err := h.shelf.prepare(ctx, q.Name, *q.Source)
	if err != nil {
		return nil, err
	}
	h.shelf.forget(q.Name)
	h.shelf.loaded[q.Name] = set
	return struct {
		Loaded  string   `json:"loaded"`
		Title   string   `json:"title,omitempty"`
		Extends []string `json:"extends"`
	}{q.Name, set.description.Title, extended(ctx, set.source)}, nil
}

// extended lists what a text that has loaded extends.
func extended(ctx context.Context, source string) []string {
	names := []string{}
	file, _ := lang.ParseFile(ctx, "", source, lang.Limits{})
	for _, decl := range file.Decls {
		if extends, ok := decl.(*lang.Extends); ok {
			names = append(names, extends.Path.Value)
		}
	}
	return names
}

func (h *Handler) unload(_ context.Context, q *request) (any, error) {
	if h.shelf.loaded[q.Name] == nil {
		return nil, mistake("no ruleset called %.100q is loaded", q.Name).fix(`"list" names those that are`)
	}
	h.shelf.forget(q.Name)
	return map[string]string{"unloaded": q.Name}, nil
}

func (h *Handler) describe(ctx context.Context, q *request) (any, error) {
	set, err := h.shelf.find(ctx, q.Rules)
	if err != nil {
		return nil, err
	}
	return set.description, nil
}

func (h *Handler) test(ctx context.Context, q *request) (any, error) {
	set, err := h.shelf.find(ctx, q.Rules)
	if err != nil {
		return nil, err
	}
	results, err := set.rules.Test(ctx)
	return map[string][]eval.TestResult{"examples": results}, err
}
