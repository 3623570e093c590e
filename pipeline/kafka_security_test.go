package pipeline

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kfake"
)

const password = "open-sesame"

// secureBroker returns a listener that wants TLS, a client certificate and SASL.
func secureBroker(t *testing.T) (address string, client *tls.Config) {
	client = &tls.Config{RootCAs: x509.NewCertPool()}
	if os.Getenv("TEST_KAFKA") != "" {
		dir := os.Getenv("TEST_KAFKA_CERTS")
		pair, err := tls.LoadX509KeyPair(filepath.Join(dir, "client.pem"), filepath.Join(dir, "client.key"))
		must(t, err)
		client.Certificates = []tls.Certificate{pair}
		client.RootCAs.AppendCertsFromPEM([]byte(readFile(t, filepath.Join(dir, "ca.pem"))))
		return os.Getenv("TEST_KAFKA_SECURE"), client
	}
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(t, err)
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	must(t, err)
	certificate, err := x509.ParseCertificate(der)
	must(t, err)
	client.RootCAs.AddCert(certificate)
	client.Certificates = []tls.Certificate{{Certificate: [][]byte{der}, PrivateKey: key}}

	fake, err := kfake.NewCluster(kfake.NumBrokers(1), kfake.EnableSASL(),
		kfake.Superuser("PLAIN", "dealer", password),
		kfake.Superuser("SCRAM-SHA-256", "dealer", password),
		kfake.Superuser("SCRAM-SHA-512", "dealer", password),
		kfake.TLS(&tls.Config{Certificates: client.Certificates, ClientCAs: client.RootCAs, ClientAuth: tls.RequireAndVerifyClientCert}))
	must(t, err)
	t.Cleanup(fake.Close)
	return fake.ListenAddrs()[0], client
}

func TestKafkaSecurity(t *testing.T) {
	t.Parallel()
	address, client := secureBroker(t)
	url := "kafka://" + address + "/test-" + rand.Text()
	good := Kafka{TLS: client, SASL: "plain", User: "dealer", Password: password, CreateTopic: true}
	must(t, Generate(t.Context(), Tournament{Records: 9, Output: url, Kafka: good}))
	good.CreateTopic = false

	// The embedded broker hangs up where Apache Kafka gives its reason. Each refusal then takes
	// the whole timeout, so the refusals wait side by side.
	const timeout = 5 * time.Second
	var refusals sync.WaitGroup
	defer refusals.Wait()
	refused := func(k Kafka, want string) {
		refusals.Go(func() {
			k.Timeout = timeout
			_, _, err := rankToString(Config{Inputs: []string{url}, Kafka: k})
			_, final := errors.AsType[*UsageError](err)
			if err == nil || !final && os.Getenv("TEST_KAFKA") != "" || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "sesame") {
				t.Errorf("got %v, want a usage error with %q", err, want)
			}
		})
	}
	for _, good.SASL = range []string{"plain", "scram-sha-256", "SCRAM-SHA-512"} {
		if got := mustRank(t, Config{Inputs: []string{url}, Kafka: good}); strings.Count(got, "\n") != 9 {
			t.Errorf("%s: got %q", good.SASL, got)
		}
		wrong := good
		wrong.Password = "shut-sesame"
		refused(wrong, "wrong password")
	}
	unfit, distrustful := good, good
	unfit.Password, distrustful.TLS = "sesame\x07", &tls.Config{RootCAs: x509.NewCertPool()}
	refused(unfit, "SCRAM forbids")
	refused(distrustful, "--kafka-ca")

	_, _, err := rankToString(Config{Inputs: []string{url}, Kafka: Kafka{Timeout: timeout}})
	if err == nil || !strings.Contains(err.Error(), "--kafka-tls") {
		t.Errorf("without TLS: got %v", err)
	}
}
