// Package hosts decides to which names in a request's Host a server answers.
//
// A page of any site can point its own name at an address that its visitor reaches, such as
// loopback, and then read what is served there. That is DNS rebinding. The browser still sends
// the site's name as the Host, so a server is safe if it answers only to names that it knows.
package hosts

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"github.com/showdown/showdown/codec/option"
)

// Allowed is the names of --allow-host.
type Allowed []string

var isName = regexp.MustCompile(`^[a-z0-9_.-]+$`).MatchString

// Parse takes names and addresses. It ignores a port, as [Allowed.Guard] does.
func Parse(typed []string) (allowed Allowed, err error) {
	for _, host := range typed {
		name := nameOf(host)
		if _, err := netip.ParseAddr(name); err != nil && !isName(name) || strings.Contains(host, "/") {
			return nil, option.Errorf("AllowHost", "--allow-host %q: expected one name or address, such as board.example.com", host)
		}
		allowed = append(allowed, name)
	}
	return allowed, nil
}

func nameOf(host string) string {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	return strings.ToLower(strings.TrimSuffix(strings.Trim(host, "[]"), "."))
}

// Guard refuses the requests for other names, for a server that listens at an address.
func (a Allowed) Guard(at net.Addr, next http.Handler) http.Handler {
	own, _ := netip.ParseAddrPort(at.String())
	onLoopback := own.Addr().IsLoopback()
	if !onLoopback && len(a) == 0 { // nothing tells by which names a network knows this machine
		return next
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if name := nameOf(r.Host); !a.has(name, onLoopback) {
			http.Error(w, fmt.Sprintf("showdown does not answer to the name %q: if it is yours, add it with --allow-host", name), http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func (a Allowed) has(name string, onLoopback bool) bool {
	if address, err := netip.ParseAddr(name); err == nil && (address.IsLoopback() || !onLoopback) {
		return true
	}
	// A request with no Host comes from a probe. No browser sends such a request.
	return name == "" || name == "localhost" || strings.HasSuffix(name, ".localhost") || slices.Contains(a, name)
}
