package hosts

import (
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
)

func TestGuard(t *testing.T) {
	const loopbackNames = "localhost LOCALHOST:80 localhost.:80 wall.localhost 127.0.0.1:8080 127.9.9.9 [::1] [::1]:8080"
	const others = "evil.example localhost.evil.example 127.0.0.1.evil.example evillocalhost"
	for _, c := range []struct{ at, allow, answered, refused string }{
		{"127.0.0.1:8080", "", loopbackNames, others + " 192.0.2.1 0.0.0.0:8080 wall"},
		{"[::1]:8080", "Wall.example:443 192.0.2.1", loopbackNames + " wall.example wall.example.:8080 192.0.2.1", others + " a.wall.example"},
		{"0.0.0.0:8080", "", loopbackNames + " wall 192.0.2.1", ""},
		{"[::]:8080", "wall", loopbackNames + " wall 192.0.2.1 [2001:db8::1]:8080", others},
	} {
		allowed, err := Parse(strings.Fields(c.allow))
		if err != nil {
			t.Fatal(err)
		}
		guarded := allowed.Guard(net.TCPAddrFromAddrPort(netip.MustParseAddrPort(c.at)), http.NotFoundHandler())
		for want, names := range map[int]string{http.StatusNotFound: c.answered, http.StatusForbidden: c.refused} {
			for _, name := range strings.Fields(names) {
				reply, request := httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, "/", nil)
				request.Host = name
				if guarded.ServeHTTP(reply, request); reply.Code != want {
					t.Errorf("at %s with %q, %s gets %d", c.at, c.allow, name, reply.Code)
				}
			}
		}
	}
}

func TestParseRefusesWhatNoHostEquals(t *testing.T) {
	for _, typed := range []string{"", "*", "*.example", "http://wall", "wall/", "a b", "a,b"} {
		if _, err := Parse([]string{typed}); err == nil {
			t.Errorf("%q is taken", typed)
		}
	}
}
