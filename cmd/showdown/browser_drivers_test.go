//go:build unix

package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

type size struct{ width, height int64 }

// A driver is one window of a browser.
type driver interface {
	navigate(url string) error
	setViewport(size) error
	// evaluate takes an expression whose value is a string.
	evaluate(expression string) (string, error)
	screenshot(wholePage bool) ([]byte, error)
}

type browser struct {
	t *testing.T
	driver
}

func (b browser) open(url string) { b.t.Helper(); must(b.t, b.navigate(url)) }
func (b browser) resize(to size)  { b.t.Helper(); must(b.t, b.setViewport(to)) }

func (b browser) text(expression string) string {
	b.t.Helper()
	text, err := b.evaluate("String(" + expression + ")")
	must(b.t, err)
	return text
}

func (b browser) holds(expression string) bool {
	b.t.Helper()
	return b.text("Boolean(("+expression+"))") == "true"
}

func (b browser) waitForText(selector, text string) {
	b.t.Helper()
	waitFor(b.t, text+" in "+selector, func() bool {
		return b.holds(fmt.Sprintf("document.querySelector(%q)?.innerText.includes(%q)", selector, text))
	})
}

// forEachBrowser runs a test in a light Chromium and a dark Firefox.
func forEachBrowser(t *testing.T, test func(*testing.T, browser)) {
	t.Run("chromium", func(t *testing.T) { t.Parallel(); test(t, openChromium(t)) })
	t.Run("firefox", func(t *testing.T) { t.Parallel(); test(t, openFirefox(t)) })
}

func programOf(t *testing.T, variable string) string {
	if os.Getenv(variable) == "" {
		t.Skip(variable + " is not set")
	}
	return os.Getenv(variable)
}

type chromium struct{ ctx context.Context }

// openChromium starts the program that TEST_BROWSER names.
func openChromium(t *testing.T) browser {
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(programOf(t, "TEST_BROWSER")), chromedp.Headless, chromedp.DisableGPU, chromedp.NoFirstRun, chromedp.WSURLReadTimeout(time.Minute),
	}
	for _, name := range strings.Fields("disable-quic disable-background-networking disable-component-update disable-sync disable-dev-shm-usage") {
		options = append(options, chromedp.Flag(name, true))
	}
	if os.Geteuid() == 0 { // or it will not start
		options = append(options, chromedp.NoSandbox)
	}
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	return browser{t, chromium{ctx}}
}

func (c chromium) navigate(url string) error { return chromedp.Do(c.ctx, chromedp.Navigate(url)) }

func (c chromium) setViewport(to size) error {
	return chromedp.Do(c.ctx, chromedp.EmulateViewport(to.width, to.height))
}

func (c chromium) evaluate(expression string) (string, error) {
	return chromedp.Run(c.ctx, chromedp.Evaluate[string](expression))
}

func (c chromium) screenshot(wholePage bool) ([]byte, error) {
	if wholePage {
		return chromedp.Run(c.ctx, chromedp.FullScreenshot(100))
	}
	return chromedp.Run(c.ctx, chromedp.CaptureScreenshot())
}

// firefox is driven by WebDriver BiDi, which it speaks by itself.
type firefox struct {
	t      *testing.T
	socket *websocket.Conn
	window string
}

type object = map[string]any

// openFirefox starts the program that TEST_FIREFOX names.
func openFirefox(t *testing.T) browser {
	program, profile := programOf(t, "TEST_FIREFOX"), t.TempDir()
	var settings strings.Builder
	for name, value := range (object{"ui.systemUsesDarkTheme": 1, "network.dns.disabled": true, "network.proxy.type": 0}) {
		fmt.Fprintf(&settings, "user_pref(%q, %v);\n", name, value)
	}
	must(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(settings.String()), 0o600))
	command := exec.Command(program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0")
	command.Env, command.SysProcAttr = append(os.Environ(), "HOME="+profile), &syscall.SysProcAttr{Setpgid: true}
	stderr, err := command.StderrPipe()
	must(t, errors.Join(err, command.Start()))
	t.Cleanup(func() {
		_ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL)
		_ = command.Wait()
	})
	address := ""
	for lines := bufio.NewScanner(stderr); address == "" && lines.Scan(); {
		_, address, _ = strings.Cut(lines.Text(), "WebDriver BiDi listening on ")
	}
	go func() { _, _ = io.Copy(io.Discard, stderr) }()

	f := &firefox{t: t}
	f.socket, _, err = websocket.Dial(t.Context(), address+"/session", nil) //nolint:bodyclose // The library has closed it.
	must(t, err)
	t.Cleanup(func() { _ = f.socket.CloseNow() })
	f.socket.SetReadLimit(-1)
	var tab struct{ Context string }
	must(t, errors.Join(f.call("session.new", object{"capabilities": object{}}, nil), f.call("browsingContext.create", object{"type": "tab"}, &tab)))
	f.window = tab.Context
	return browser{t, f}
}

// call needs no ids, since it waits for each reply and has asked for no events.
func (f *firefox) call(method string, parameters object, result any) error {
	var reply struct {
		Error, Message string
		Result         json.RawMessage
	}
	ctx := f.t.Context()
	switch err := errors.Join(wsjson.Write(ctx, f.socket, object{"id": 1, "method": method, "params": parameters}), wsjson.Read(ctx, f.socket, &reply)); {
	case err != nil || result == nil && reply.Error == "":
		return err
	case reply.Error != "":
		return fmt.Errorf("%s: %s: %s", method, reply.Error, reply.Message)
	}
	return json.Unmarshal(reply.Result, result)
}

func (f *firefox) navigate(url string) error {
	return f.call("browsingContext.navigate", object{"context": f.window, "url": url, "wait": "complete"}, nil)
}

func (f *firefox) setViewport(to size) error {
	return f.call("browsingContext.setViewport", object{"context": f.window, "viewport": object{"width": to.width, "height": to.height}}, nil)
}

func (f *firefox) evaluate(expression string) (string, error) {
	var evaluated struct {
		Result           struct{ Value string }
		ExceptionDetails struct{ Text string }
	}
	err := f.call("script.evaluate", object{"expression": expression, "target": object{"context": f.window}, "awaitPromise": false}, &evaluated)
	if evaluated.ExceptionDetails.Text != "" {
		err = errors.New(evaluated.ExceptionDetails.Text)
	}
	return evaluated.Result.Value, err
}

func (f *firefox) screenshot(wholePage bool) ([]byte, error) {
	var picture struct{ Data []byte }
	origin := map[bool]string{false: "viewport", true: "document"}[wholePage]
	err := f.call("browsingContext.captureScreenshot", object{"context": f.window, "origin": origin}, &picture)
	return picture.Data, err
}
