# Sourced by .ci/run. Starts a throw-away PostgreSQL server with a self-signed certificate, and PgBouncer in front of it,
# both on loopback. It stops them when the shell exits, and exports the SOLERA_TEST_ variables that name them. The server
# comes from PATH, from Debian's folder, or else from conda-forge; PgBouncer from PATH or from Debian.

postgres_folder=$(mktemp -d)
chmod 755 "$postgres_folder"

postgres_bin=$(dirname "$(readlink -f "$(command -v initdb || ls /usr/lib/postgresql/*/bin/initdb 2>/dev/null | tail -n 1)")")
if [ ! -x "$postgres_bin/initdb" ]; then
  if command -v micromamba >/dev/null; then
    micromamba create --yes --quiet --prefix "$postgres_folder/env" --override-channels --channel conda-forge postgresql >&2
    postgres_bin=$postgres_folder/env/bin
  else
    apt-get update -qq && apt-get install -y -qq postgresql >&2
    postgres_bin=$(ls -d /usr/lib/postgresql/*/bin | tail -n 1)
  fi
fi

pgbouncer=$(PATH=$PATH:/usr/sbin command -v pgbouncer || true)
if [ -z "$pgbouncer" ] && command -v apt-get >/dev/null; then
  # Unpacked and not installed, which would start it as a service.
  (
    cd "$postgres_folder"
    mkdir -p apt/lists/partial
    apt=(apt-get -qq -o "Dir::State::Lists=$PWD/apt/lists" -o "Dir::Cache=$PWD/apt" -o "APT::Sandbox::User=$(id -un)")
    "${apt[@]}" update
    libraries=$(apt-cache -o "Dir::State::Lists=$PWD/apt/lists" -o "Dir::Cache=$PWD/apt" depends pgbouncer |
      awk '$1 == "Depends:" && $2 ~ /^lib(event|c-?ares)/ { print $2 }')
    "${apt[@]}" download pgbouncer $libraries
    for package in *.deb; do dpkg-deb --extract "$package" pooler; done
  ) >&2
  pgbouncer=$postgres_folder/pooler/usr/sbin/pgbouncer
fi

postgres_own=$postgres_folder/own
mkdir "$postgres_own" "$postgres_folder/certificates"
postgres_password=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
echo "$postgres_password" >"$postgres_own/password"

certify() {
  openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj "/CN=$2" \
    -keyout "$postgres_folder/certificates/$1.key" -out "$postgres_folder/certificates/$1.crt" 2>/dev/null
}
certify server 127.0.0.1
certify client by_certificate
certify stranger 127.0.0.1
cp "$postgres_folder"/certificates/{server.key,server.crt,client.crt} "$postgres_own"

cat >"$postgres_own/hba.conf" <<END
hostssl   all tls_only       127.0.0.1/32 scram-sha-256
hostnossl all plain_only     127.0.0.1/32 scram-sha-256
hostssl   all by_certificate 127.0.0.1/32 cert
host      all solera         127.0.0.1/32 scram-sha-256
local     all solera                      scram-sha-256
END

free_port() {
  node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(String(s.address().port)); s.close() })'
}
postgres_port=$(free_port)
pooler_port=$(free_port)

echo "\"solera\" \"$postgres_password\"" >"$postgres_own/users"
cat >"$postgres_own/pgbouncer.ini" <<END
[databases]
* = host=127.0.0.1 port=$postgres_port
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = $pooler_port
unix_socket_dir =
auth_type = scram-sha-256
auth_file = $postgres_own/users
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
logfile = $postgres_own/pgbouncer.log
pidfile = $postgres_own/pgbouncer.pid
END

# Neither runs as root.
if [ "$(id -u)" = 0 ]; then
  chown -R nobody "$postgres_own"
  as_postgres() { (cd / && setpriv --reuid nobody --regid nogroup --clear-groups "$@"); }
else
  as_postgres() { "$@"; }
fi

stop_postgres() {
  if [ -s "$postgres_own/pgbouncer.pid" ]; then kill "$(cat "$postgres_own/pgbouncer.pid")" || true; fi
  as_postgres "$postgres_bin/pg_ctl" stop --pgdata "$postgres_own/data" --mode immediate --silent
  rm -rf "$postgres_folder"
}

as_postgres "$postgres_bin/initdb" --pgdata "$postgres_own/data" --username solera --pwfile "$postgres_own/password" \
  --auth scram-sha-256 --encoding UTF8 --no-locale --no-sync >/dev/null
cat >>"$postgres_own/data/postgresql.conf" <<END
hba_file = '$postgres_own/hba.conf'
ssl = on
ssl_cert_file = '$postgres_own/server.crt'
ssl_key_file = '$postgres_own/server.key'
ssl_ca_file = '$postgres_own/client.crt'
END
trap stop_postgres EXIT
as_postgres "$postgres_bin/pg_ctl" start --pgdata "$postgres_own/data" --log "$postgres_own/log" --wait --silent \
  --options "-h 127.0.0.1 -p $postgres_port -k $postgres_own"

export SOLERA_TEST_DATABASE_URL="postgres://solera:$postgres_password@127.0.0.1:$postgres_port/postgres"
export SOLERA_TEST_CERTIFICATES=$postgres_folder/certificates
export SOLERA_TEST_PSQL=$postgres_bin/psql
for role in tls_only plain_only by_certificate; do
  echo "CREATE ROLE $role LOGIN SUPERUSER PASSWORD '$postgres_password';"
done | "$SOLERA_TEST_PSQL" --quiet --no-psqlrc "$SOLERA_TEST_DATABASE_URL"

if [ -n "$pgbouncer" ]; then
  as_postgres env LD_LIBRARY_PATH="$(echo "$postgres_folder"/pooler/usr/lib/*-linux-*)" \
    "$pgbouncer" --daemon --quiet "$postgres_own/pgbouncer.ini"
  export SOLERA_TEST_POOLER_URL="postgres://solera:$postgres_password@127.0.0.1:$pooler_port/postgres"
fi
