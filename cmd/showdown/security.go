package main

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"os"
	"strings"

	"github.com/showdown/showdown/pipeline"
)

// kafkaSecurity holds the flags for TLS and for passwords. No flag takes a
// password itself, because other users could see it in the list of processes.
type kafkaSecurity struct {
	tls               bool
	brokers, registry secretFiles
}

// secretFiles names the certificates and the password file for one server. Its flags begin with the server's name.
type secretFiles struct{ ca, cert, key, passwordFile string }

func (s *kafkaSecurity) apply(k *pipeline.Kafka) (err error) {
	if k.Password, err = s.brokers.password("kafka"); err != nil {
		return err
	}
	if s.tls || s.brokers.ca+s.brokers.cert+s.brokers.key != "" {
		if k.TLS, err = s.brokers.tlsConfig("kafka", x509.NewCertPool()); err != nil {
			return err
		}
	}
	if k.SchemaRegistry == "" {
		return nil
	}
	if k.SchemaRegistryPassword, err = s.registry.password("schema-registry"); err != nil {
		return err
	}
	files, trusted := s.registry, x509.NewCertPool()
	if files.ca == "" && s.brokers.ca != "" {
		system, _ := x509.SystemCertPool() // it may have none
		files.ca, trusted = s.brokers.ca, cmp.Or(system, trusted)
	}
	if files.cert+files.key == "" {
		files.cert, files.key = s.brokers.cert, s.brokers.key
	}
	k.SchemaRegistryTLS, err = files.tlsConfig("schema-registry", trusted)
	return err
}

func (f secretFiles) password(server string) (string, error) {
	if f.passwordFile == "" {
		return os.Getenv(variableOf(server + "-password")), nil
	}
	content, err := os.ReadFile(f.passwordFile)
	if err != nil {
		return "", usagef("--%s-password-file: %v", server, err)
	}
	return strings.TrimRight(strings.TrimPrefix(string(content), "\uFEFF"), "\r\n"), nil
}

// tlsConfig adds the authorities to a pool, if there is a file of them.
func (f secretFiles) tlsConfig(server string, trusted *x509.CertPool) (*tls.Config, error) {
	config := new(tls.Config)
	if f.ca != "" {
		pem, err := os.ReadFile(f.ca)
		if err != nil {
			return nil, usagef("--%s-ca: %v", server, err)
		}
		if config.RootCAs = trusted; !trusted.AppendCertsFromPEM(pem) {
			return nil, usagef("--%s-ca: %s holds no PEM certificate", server, f.ca)
		}
	}
	if f.cert != "" || f.key != "" {
		pair, err := tls.LoadX509KeyPair(f.cert, f.key)
		if err != nil {
			return nil, usagef("--%s-cert and --%[1]s-key: %v", server, err)
		}
		config.Certificates = []tls.Certificate{pair}
	}
	return config, nil
}
