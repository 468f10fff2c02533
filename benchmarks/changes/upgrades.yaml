# Well-known upgrades that break a program. In each, the packages under `routine` are upgraded too, and the program
# begins with `imports`.
python:
  routine: {python-dateutil: [2.8.2, 2.9.0.post0], pyyaml: [6.0.1, 6.0.2], tabulate: [0.8.10, 0.9.0], idna: ["3.4", "3.7"],
    tomli: [2.0.1, 2.0.2], humanize: [4.6.0, 4.9.0], attrs: [22.2.0, 23.2.0], pytz: ["2023.3", "2024.1"],
    requests: [2.31.0, 2.32.3], jsonschema: [4.17.0, 4.17.3]}
  imports: |
    import json, os, sqlite3
    import attrs, humanize, idna, jsonschema, pytz, requests, tomli, yaml
    from dateutil import parser
    from tabulate import tabulate
  breaks:
    - {package: markupsafe, versions: [2.0.1, 2.1.5], with: [jinja2==2.11.3], program: "from jinja2 import Template\nprint(Template('{{ a }}').render(a=1))"}
    - {package: werkzeug, versions: [2.2.3, 3.0.0], with: [flask==2.2.2], program: "from flask import Flask\napp = Flask('shop')"}
    - {package: itsdangerous, versions: [2.0.1, 2.1.0], with: [flask==1.1.2, jinja2==2.11.3, markupsafe==2.0.1, werkzeug==1.0.1], program: "import flask"}
    - {package: jinja2, versions: [3.0.3, 3.1.0], program: "from jinja2 import Markup\nprint(Markup('<b>'))"}
    - {package: pyyaml, versions: [5.3.1, 6.0.1], program: "print(yaml.load('a: 1'))"}
    - {package: numpy, versions: [1.23.5, 1.24.4], program: "import numpy as np\nprint(np.zeros(3, dtype=np.float))"}
    - {package: pandas, versions: [1.5.3, 2.0.3], with: [numpy==1.24.4], program: "import pandas as pd\ndef add(rows):\n    return rows.append({'a': 2}, ignore_index=True)\nadd(pd.DataFrame({'a': [1]}))"}
    - {package: pillow, versions: [9.5.0, 10.0.0], program: "from PIL import Image\nImage.new('RGB', (8, 8)).resize((4, 4), Image.ANTIALIAS)"}
    - {package: pydantic, versions: [1.10.13, 2.5.3], program: "from pydantic import BaseSettings"}
    - {package: sqlalchemy, versions: [1.4.52, 2.0.30], program: "from sqlalchemy import create_engine\nengine = create_engine('sqlite://')\ndef count():\n    return engine.execute('select 1').scalar()\ncount()"}
    - {package: httpx, versions: [0.27.2, 0.28.0], with: [starlette==0.27.0], program: "from starlette.applications import Starlette\nfrom starlette.testclient import TestClient\nTestClient(Starlette())"}
    - {package: urllib3, versions: [1.26.18, 2.0.7], program: "from requests.adapters import Retry\nRetry(total=3, method_whitelist=['GET'])"}
    - {package: pyjwt, versions: [1.7.1, 2.0.0], program: "import jwt\ndef token(user):\n    signed = jwt.encode({'user': user}, 'k')\n    return signed.decode('utf-8')\ntoken(1)"}
    - {package: marshmallow, versions: [3.21.3, 4.0.0], program: "from marshmallow import Schema, fields\nclass Row(Schema):\n    sku = fields.Str(missing='')"}
    - {package: protobuf, versions: [3.20.3, 4.21.12], with: [googleapis-common-protos==1.52.0], program: "from google.rpc import status_pb2"}
    - {package: importlib-metadata, versions: [4.13.0, 5.0.0], program: "from importlib_metadata import entry_points\nprint(entry_points().get('console_scripts'))"}
    - {package: django, versions: [3.2.25, 4.0.10], program: "from django.utils.translation import ugettext_lazy"}
    - {package: numpy, versions: [1.26.4, 2.0.0], with: [pandas==2.0.3], program: "import pandas"}
    - {package: bcrypt, versions: [4.0.1, 5.0.0], with: [passlib==1.7.4], program: "from passlib.hash import bcrypt\nbcrypt.using(rounds=4).hash('x')"}
    - {package: click, versions: [8.0.4, 8.1.0], with: [black==22.1.0], program: "import black\nblack.patch_click()"}
    - {package: packaging, versions: ["21.3", "22.0"], program: "from packaging.version import parse\nparse('2019-nightly')"}
    - {package: networkx, versions: [2.8.8, "3.0"], program: "import networkx as nx\nprint(nx.info(nx.path_graph(3)))"}
    - {package: emoji, versions: [1.7.0, 2.0.0], program: "from emoji import UNICODE_EMOJI"}
    - {package: ruamel-yaml, versions: [0.17.40, 0.18.5], program: "import ruamel.yaml\nruamel.yaml.safe_load('a: 1')"}
    - {package: lxml, versions: [5.1.0, 5.2.1], program: "from lxml.html.clean import Cleaner"}
    - {package: pypdf2, versions: [2.12.1, 3.0.0], program: "import PyPDF2\nPyPDF2.PdfFileWriter()"}
    - {package: wtforms, versions: [2.3.3, 3.0.0], program: "from wtforms import Form, TextField"}
    - {package: mistune, versions: [0.8.4, 2.0.5], program: "import mistune\nclass Plain(mistune.Renderer):\n    pass"}
  # These fail on bad `data`, with the old versions as with the new.
  others:
    - {good: '{"sku": 1}', bad: '{}', program: "print(json.loads(data)['sku'])"}
    - {good: 'sku: 1', bad: 'name: 1', program: "def sku():\n    row = yaml.safe_load(data)\n    return row['sku']\nsku()"}
    - {good: 'sku: 1', bad: '', program: "def sku(row):\n    return row.get('sku')\nsku(yaml.safe_load(data))"}
    - {good: 'a: 1', bad: 'a: b: c', program: "yaml.safe_load(data)"}
    - {good: 'a = 1', bad: 'a = ', program: "tomli.loads(data)"}
    - {good: '2024-01-02', bad: 'yesterday-ish', program: "parser.parse(data)"}
    - {good: UTC, bad: Mars/Olympus, program: "pytz.timezone(data)"}
    - {good: '1', bad: '"x"', program: "jsonschema.validate(json.loads(data), {'type': 'integer'})"}
    - {good: 'http://example.com', bad: 'example.com', program: "requests.Request('GET', data).prepare()"}
    - {good: example.com, bad: 'a..b', program: "idna.encode(data)"}
    - {good: '[1]', bad: '[1,', program: "print(tabulate([json.loads(data)]))"}
    - {good: '4', bad: '0', program: "def mean(count):\n    return humanize.naturalsize(100 / count)\nmean(int(data))"}
    - {good: '4', bad: four, program: "count = int(data)\nprint(humanize.intcomma(count))"}
    - {good: /dev/null, bad: settings.yaml, program: "yaml.safe_load(open(data))"}
    - {good: PATH, bad: SHOP_DATABASE_URL, program: "url = os.environ[data]"}
    - {good: sqlite_master, bad: orders, program: "print(tabulate(sqlite3.connect(':memory:').execute(f'select * from {data}')))"}
    - {good: json, bad: shop_plugins, program: "__import__(data)"}
    - {good: '[1, 2]', bad: '[1, null]', program: "def total(rows):\n    return sum(rows)\nprint(tabulate([[total(json.loads(data))]]))"}
    - {good: '[1]', bad: '[]', program: "def first(rows):\n    return rows[0]\nfirst(json.loads(data))"}
    - {good: '{"sku": 1}', bad: '{"skew": 1}', program: "@attrs.define\nclass Row:\n    sku: int\nRow(**json.loads(data))"}
    - {good: 'true', bad: 'false', program: "import subprocess\nsubprocess.run([data], check=True)"}
    - {good: '5', bad: '-5', program: "if int(data) < 0:\n    raise ValueError('the price must not be negative')"}
    - {good: '"a"', bad: 'null', program: "def label(name):\n    return name.upper()\nlabel(json.loads(data))"}
    - {good: 'a+', bad: 'a(', program: "import re\nre.compile(data)"}
node:
  routine: {lodash: [4.17.20, 4.17.21], dayjs: [1.11.7, 1.11.13], semver: [7.5.4, 7.6.3], minimist: [1.2.7, 1.2.8],
    ms: [2.1.2, 2.1.3], yaml: [2.3.4, 2.5.1], dotenv: [16.3.1, 16.4.5]}
  imports: |
    const fs = require('fs');
    const _ = require('lodash');
    const dayjs = require('dayjs');
    const semver = require('semver');
    const ms = require('ms');
    const YAML = require('yaml');
  breaks:
    - {package: chalk, versions: [4.1.2, 5.3.0], program: "const chalk = require('chalk');\nconsole.log(chalk.red('a'));"}
    - {package: uuid, versions: [3.4.0, 8.3.2], program: "const uuid = require('uuid/v4');"}
    - {package: express, versions: [4.21.2, 5.1.0], program: "const express = require('express');\nexpress().get('*', () => {});"}
    - {package: js-yaml, versions: [3.14.1, 4.1.0], program: "const loader = require('js-yaml');\nloader.safeLoad('a: 1');"}
    - {package: glob, versions: [8.1.0, 10.4.5], program: "const glob = require('glob');\nglob('*.js', () => {});"}
    - {package: marked, versions: [3.0.8, 4.0.0], program: "const marked = require('marked');\nfunction page(text) {\n  return marked(text);\n}\npage('# a');"}
    - {package: mkdirp, versions: [0.5.6, 1.0.4], program: "const mkdirp = require('mkdirp');\nmkdirp('out', () => {});"}
    - {package: commander, versions: [6.2.1, 7.0.0], program: "const { program } = require('commander');\nprogram.option('--mode <m>', '', 'dev').parse(process.argv);\nconsole.log(program.mode.trim());"}
    - {package: lru-cache, versions: [6.0.0, 10.4.3], program: "const LRU = require('lru-cache');\nnew LRU({ max: 5 });"}
    - {package: ajv, versions: [6.12.6, 8.17.1], program: "const Ajv = require('ajv');\nnew Ajv().compile({ type: 'string', format: 'email' });"}
    - {package: mime, versions: [1.6.0, 2.6.0], program: "const mime = require('mime');\nmime.lookup('a.txt');"}
    - {package: zod, versions: [3.23.8, 4.0.5], program: "const { z } = require('zod');\nconst result = z.string().safeParse(1);\nconsole.log(result.error.errors.map((each) => each.message));"}
    - {package: query-string, versions: [7.1.3, 8.1.0], program: "const query = require('query-string');\nquery.parse('a=1');"}
    - {package: htmlparser2, versions: [3.10.1, 9.1.0], program: "const { CollectingHandler } = require('htmlparser2');\nnew CollectingHandler();"}
  others:
    - {good: '{"a": {"b": 1}}', bad: '{}', program: "console.log(JSON.parse(data).a.b);"}
    - {good: '{}', bad: '{', program: "console.log(_.keys(JSON.parse(data)));"}
    - {good: 'a: 1', bad: 'a: b: c', program: "YAML.parse(data);"}
    - {good: 'a: [1]', bad: 'b: 1', program: "function count() {\n  const row = YAML.parse(data);\n  return row.a.length;\n}\ncount();"}
    - {good: 1.2.3, bad: latest, program: "semver.gt(data, '1.0.0');"}
    - {good: 2d, bad: '', program: "ms(data);"}
    - {good: /dev/null, bad: settings.yaml, program: "YAML.parse(fs.readFileSync(data, 'utf8'));"}
    - {good: path, bad: ./plugins/mail, program: "require(data);"}
    - {good: '[1]', bad: '{}', program: "function total(rows) {\n  return rows.reduce((a, b) => a + b, 0);\n}\ntotal(JSON.parse(data));"}
    - {good: 'http://example.com', bad: example, program: "new URL(data);"}
    - {good: '5', bad: '-5', program: "if (Number(data) < 0) throw new RangeError('the price must not be negative');"}
    - {good: '[{"a": "x"}]', bad: '[{}]', program: "_.map(JSON.parse(data), (row) => row.a.trim());"}
