"""All that slsm keeps: settings, the playbook, look-up, observations, the review queue and incidents."""
