# PHP, Perl and .NET.

- id: starter-composer-autoload
  title: Composer's dependencies are not installed
  category: php
  severity: medium
  pattern:
    - 'vendor/autoload\.php.{0,3}(: Failed to open stream|\(include_path)'
  symptoms:
    - "PHP Fatal error:  Uncaught Error: Failed opening required '/srv/app/vendor/autoload.php' (include_path='.:/usr/share/php')"
  near_misses:
    - 'PHP Fatal error:  Uncaught Error: Class "App\Cart" not found'
  keywords: [vendor autoload missing]
  root_causes:
    - The vendor folder is not committed
  fixes:
    - step: Install them
      command: composer install

- id: starter-php-extension
  title: A PHP extension is missing
  category: php
  severity: medium
  several: true
  pattern:
    - 'requires (PHP extension )?ext-\w+ .{0,60}missing|PDOException.{0,20}could not find driver|Call to undefined function (mb|curl|gd|mysqli|simplexml|bc)_?[a-z]'
  symptoms:
    - Root composer.json requires PHP extension ext-intl * but it is missing from your system.
    - 'PHP Fatal error:  Uncaught PDOException: could not find driver'
  near_misses:
    - 'java.sql.SQLException: No suitable driver found'
  keywords: [php extension not installed, pdo driver missing]
  values:
    - 'ext-(?P<php_extension>\w+)|undefined function (?P<php_extension_>mb|curl|gd|mysqli|simplexml|bc)'
  root_causes:
    - Extensions are separate packages, for each version of PHP
  fixes:
    - step: Install the extension; in PHP's image, use docker-php-ext-install
      when: package
      command: sudo apt install <package>
    - step: See which are loaded, and install the one that is missing; a PDO driver is in php-mysql, php-pgsql or php-sqlite3
      when: '!package'
      command: php -m

- id: starter-php-memory
  title: PHP reached its memory limit
  category: php
  severity: medium
  pattern:
    - 'Allowed memory size of \d+ bytes exhausted'
  symptoms:
    - 'PHP Fatal error:  Allowed memory size of 134217728 bytes exhausted (tried to allocate 20480 bytes)'
  near_misses:
    - 'java.lang.OutOfMemoryError: Java heap space'
  keywords: [php memory_limit exhausted]
  values:
    - 'exhausted .*?\) in (?P<script>.+\.php)'
  root_causes:
    - The script loads too much at once or loops without end, or memory_limit is too low
  fixes:
    - step: Work in pieces, or raise memory_limit in php.ini; this shows where that is
      command: php --ini
    - step: Or raise it for one run
      command: php -d memory_limit=1G <script>

- id: starter-perl-module
  title: Perl cannot find a module
  category: perl
  severity: medium
  several: true
  pattern:
    - 'Can''t locate \S+\.pm in @INC'
  symptoms:
    - Can't locate JSON/XS.pm in @INC (you may need to install the JSON::XS module)
  near_misses:
    - Can't locate object method "new" via package "Cart"
  keywords: [perl module not installed]
  values:
    - 'install the (?P<name>[\w:]+) module'
  root_causes:
    - It is not installed, or your own module's folder is not in @INC
  fixes:
    - step: For your own module, name its folder
      command: export PERL5LIB="$PWD/lib"
    - step: Only if its documentation says that it is from CPAN, install it
      command: cpanm <name>

- id: starter-dotnet-sdk
  title: The project needs another .NET SDK or runtime
  category: dotnet
  severity: medium
  pattern:
    - 'NETSDK1045|compatible \.NET SDK was not found|You must install or update \.NET to run'
  symptoms:
    - 'error NETSDK1045: The current .NET SDK does not support targeting .NET 9.0.'
  near_misses:
    - "error NETSDK1004: Assets file 'obj/project.assets.json' not found."
  keywords: [dotnet sdk not found]
  root_causes:
    - The target framework, or global.json, asks for a version that is not installed
  fixes:
    - step: List what is installed, and install the version that is named
      command: dotnet --list-sdks; dotnet --list-runtimes

- id: starter-dotnet-restore
  title: The .NET packages are not restored
  category: dotnet
  severity: low
  pattern:
    - 'NETSDK1004|project\.assets\.json'' not found'
  symptoms:
    - "error NETSDK1004: Assets file '/srv/app/obj/project.assets.json' not found. Run a NuGet package restore to generate this file."
  near_misses:
    - 'error NETSDK1045: The current .NET SDK does not support targeting .NET 9.0.'
  keywords: [project.assets.json not found]
  root_causes:
    - The build ran with --no-restore in a fresh checkout
  fixes:
    - step: Restore them
      command: dotnet restore

- id: starter-php-version
  title: The project needs another PHP
  category: php
  severity: medium
  several: true
  pattern:
    - 'your php version \(.{1,40}\) does not satisfy|Composer dependencies require a PHP version'
    - 'Call to undefined function (each|create_function|get_magic_quotes_gpc|mysql_connect|ereg\w*)\(|offset access syntax with curly braces is no longer supported'
  symptoms:
    - Root composer.json requires php ^7.2 but your php version (8.2.7) does not satisfy that requirement.
    - 'PHP Fatal error:  Uncaught Error: Call to undefined function create_function()'
  near_misses:
    - 'PHP Fatal error:  Uncaught Error: Call to undefined function cart_total()'
  keywords: [old php project on php 8]
  root_causes:
    - The project or its locked packages were written for another version of PHP
  fixes:
    - step: Compare the versions, and use a PHP that the project supports, or upgrade its packages
      command: php --version; grep '"php"' composer.json
