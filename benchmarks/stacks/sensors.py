"""Sensors that report through Mosquitto and Node-RED to InfluxDB, with Caddy and Prometheus, under supervisord."""

import json
import random
import subprocess

from stage import Fault, Stack, visit

FRONT = "http://127.0.0.1:8080"
ROOMS = ["boiler", "cellar", "hall", "roof", "store"]

INSTALL = """
apt-get install -y --no-install-recommends iproute2 curl supervisor caddy mosquitto mosquitto-clients influxdb \
    prometheus
npm install --prefix . --no-save --no-audit --no-fund --ignore-scripts node-red@4.1
"""


def influx(query: str) -> str:
    return f'curl -fsS --noproxy "*" -u admin:staged 127.0.0.1:8086/query --data-urlencode "q={query}"'


START = f"""
install -d -o nobody data/node-red data/www
echo 'meter_kwh_total 5120' > data/www/meter
supervisorctl start influxdb mosquitto
{influx("CREATE USER admin WITH PASSWORD 'staged' WITH ALL PRIVILEGES")}
{influx("CREATE DATABASE plant; CREATE USER flows WITH PASSWORD 'staged'; GRANT ALL ON plant TO flows")}
{influx("CREATE USER prometheus WITH PASSWORD 'staged'; GRANT ALL ON plant TO prometheus")}
supervisorctl start node-red caddy prometheus
"""


def publish(room: str, payload: str) -> None:
    client = f"sensor-{room}-{random.getrandbits(16):04x}"
    command = ["mosquitto_pub", "-h", "127.0.0.1", "-i", client, "-t", f"plant/{room}", "-m", payload]
    subprocess.run(command, capture_output=True)


def measure() -> None:
    publish(random.choice(ROOMS), json.dumps({"celsius": round(random.gauss(19, 3), 1)}))


def silent(service: str) -> str:
    return rf"{service}\S* .*(silent|went quiet|stopped logging)"


def broker_stopped(stop: str) -> Fault:
    root = r"mosquitto version \S+ terminating|(stopped|exited): mosquitto|(Disconnected from|failed to) broker"
    root += f"|{silent('mosquitto')}"
    return Fault("broker-stopped", stop, "supervisorctl start mosquitto", root, 45, "warnings and silence")


def hung(program: str, root: str, seconds: int, shows: str) -> Fault:
    stop, go_on = (f"supervisorctl signal {signal} {program}" for signal in ("STOP", "CONT"))
    return Fault(f"{program}-hung", stop, go_on, root, seconds, shows)


def caddy_hung(seconds: int) -> Fault:
    return hung("caddy", silent("caddy"), seconds, "silence")


def node_red_hung(seconds: int) -> Fault:
    return hung("node-red", f"timeout awaiting response headers|{silent('node-red')}", seconds, "errors and silence")


def twin_clients(name: str) -> Fault:
    twin = f"timeout 45 mosquitto_sub -h 127.0.0.1 -i {name} -t 'plant/#' &> /dev/null &"
    return Fault("twin-clients", f"{twin} {twin}", "true", "already connected, closing old connection", 45, "warnings")


def wrong_clock(offset: str) -> Fault:
    return Fault(
        "wrong-clock",
        f"echo \"meter_kwh_total 5120 $(date -d '{offset}' +%s000)\" > data/www/meter",
        "echo 'meter_kwh_total 5120' > data/www/meter",
        "Error on ingesting (out-of-order samples|samples that are too old)",
        seconds=50,
        shows="warnings",
    )


def edited(file: str, old: str, new: str, then: str) -> tuple[str, str]:
    return f"sed -i.good 's|{old}|{new}|' etc/{file}; {then}", f"mv etc/{file}.good etc/{file}; {then}"


def caddy_edit(upstream: str) -> Fault:
    reload = "HOME=/srv/data caddy reload --config etc/Caddyfile"
    steps = edited("Caddyfile", "127.0.0.1:1880", upstream, reload)
    root = r":1808: connect: connection refused|node-red\.sock: connect: no such file"
    return Fault("caddy-config-edit", *steps, root, change="the Caddyfile was edited and reloaded")


def flow_bug(old: str, new: str) -> Fault:
    deploy = "curl -fsS --noproxy '*' -X POST -H 'Node-RED-Deployment-Type: reload' 127.0.0.1:1880/admin/flows"
    root = "TypeError: Cannot read properties of undefined|ReferenceError"
    return Fault("flow-deploy", *edited("flows.json", old, new, deploy), root, 45, change="a flow was deployed")


def influxdb_bad_restart(old: str, new: str) -> Fault:
    steps = edited("influxdb.conf", old, new, "supervisorctl restart influxdb || true")
    return Fault("influxdb-bad-restart", *steps, "run: parse config", change="influxdb.conf was edited, with a restart")


def disk(put_in: str, take_out: str) -> Fault:
    return Fault("disk-unwritable", put_in, take_out, "no space left on device|read-only file system", seconds=75)


def wrong_password(*users: str) -> Fault:
    rotate, restore = (
        influx("; ".join(f"SET PASSWORD FOR {user} = '{password}'" for user in users))
        for password in ("rotated", "staged")
    )
    return Fault("wrong-password", rotate, restore, 'authorization failed|" 401 ', change="passwords were rotated")


# Neither database's write-ahead log recovers by itself.
FREE_THE_DISK = """
supervisorctl stop prometheus
rm -r disk/export.tar disk/prometheus/wal
supervisorctl restart influxdb
supervisorctl start prometheus
"""
PLANNED_RESTART = Fault(
    "planned-restart",
    "supervisorctl stop node-red",
    "supervisorctl start node-red",
    ":1880: connect: connection refused|stopped: node-red",
    seconds=3,
    planned=True,
)

STACK = Stack(
    name="sensors",
    install=INSTALL,
    start=START,
    traffic=[
        (1.2, measure),
        (1.2, lambda: visit(f"{FRONT}/api/rooms/{random.choice(ROOMS)}")),
        (4, lambda: visit(f"{FRONT}/prometheus/api/v1/query?query=up")),
        (35, lambda: publish("garage", "celsius=17.5")),
        (55, lambda: visit(f"{FRONT}/camera/snapshot.jpg")),
        (30, lambda: visit(f"{FRONT}/favicon.ico")),
    ],
    trouble=r'\[(error|warn)\]|"level":"(error|warn)"|(lvl|level)=(error|warn)| (WARN|CRIT) |Error:|" [45]\d\d ',
    background=["is not valid JSON|Unexpected token", "/camera/", r"favicon\.ico", "TargetFlapping"],
    harmless="Projects disabled|Using unencrypted credentials|automatic HTTPS is completely disabled",
    scenes=[
        [wrong_password("flows", "prometheus")],
        [caddy_hung(60)],
        [broker_stopped("supervisorctl stop mosquitto")],
        [twin_clients("wall-display")],
        [influxdb_bad_restart('query-timeout = "10s"', 'query-timeout = "10 seconds"')],
        [caddy_edit("127.0.0.1:1808")],
        [wrong_clock("-3 hours"), flow_bug("msg.payload.celsius", "msg.payload.reading.celsius")],
        [node_red_hung(40)],
        [disk("! cat /dev/zero > disk/export.tar", FREE_THE_DISK)],
        [PLANNED_RESTART],
        [flow_bug("msg.req.params.room", "req.params.room")],
        [twin_clients("gateway-2")],
        [influxdb_bad_restart("auth-enabled = true", "auth-enabled = yes")],
        [caddy_hung(90)],
        [broker_stopped("supervisorctl signal KILL mosquitto"), caddy_edit("unix//srv/run/node-red.sock")],
        [disk("mount --bind -o ro disk disk", "umount --lazy disk")],
        [wrong_clock("-10 minutes")],
        [wrong_password("flows")],
        [node_red_hung(60)],
    ],
)
