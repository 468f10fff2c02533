module.exports = {
    uiHost: "127.0.0.1",
    uiPort: 1880,
    userDir: "/srv/data/node-red",
    flowFile: "/srv/etc/flows.json",
    credentialSecret: false,
    httpAdminRoot: "/admin",
    disableEditor: true,
    telemetry: { enabled: false, updateNotification: false },
    externalModules: { autoInstall: false, palette: { allowInstall: false }, modules: { allowInstall: false } },
    httpRequestTimeout: 8000,
    mqttReconnectTime: 5000,
};
