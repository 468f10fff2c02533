# The JVM, Maven, Gradle and Spring.

- id: starter-jvm-heap
  title: The JVM ran out of memory
  category: java
  severity: high
  pattern:
    - 'java\.lang\.OutOfMemoryError(: (Java heap|GC overhead|Metaspace|Direct buffer|Requested array)|\s*$)'
    - 'Java heap space|GC overhead limit exceeded|JVM (heap space is exhausted|garbage collector is thrashing)'
  symptoms:
    - 'Exception in thread "main" java.lang.OutOfMemoryError: Java heap space'
    - 'java.lang.OutOfMemoryError: GC overhead limit exceeded'
    - 'java.lang.OutOfMemoryError: Metaspace'
    - Expiring Daemon because JVM heap space is exhausted
  near_misses:
    - 'java.lang.OutOfMemoryError: unable to create native thread'
    - 'FATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory'
  keywords: [java out of memory, increase jvm heap, gradle out of memory]
  values:
    - 'OutOfMemoryError: (?P<metaspace>Metaspace)'
  root_causes:
    - The limit is too small for the work, or objects are kept that should be freed
  fixes:
    - step: Classes fill it, and not the heap. Raise -XX:MaxMetaspaceSize where it is set, such as in org.gradle.jvmargs
      when: metaspace
    - step: Raise the heap's limit, within the machine's memory, unless an -Xmx option sets it; Gradle takes it from org.gradle.jvmargs
      when: '!metaspace'
      command: export JAVA_TOOL_OPTIONS=-XX:MaxRAMPercentage=75
    - step: If use only ever grows, see what fills the heap
      when: '!metaspace'
      command: jcmd <pid> GC.class_histogram | head -20

- id: starter-jvm-version
  title: The code needs another Java version
  category: java
  severity: medium
  toolchain: java
  pattern:
    - 'UnsupportedClassVersionError|compiled by a more recent version of the Java Runtime'
    - 'invalid (target|source) release|release version (9|\d\d) not supported|class file has wrong version|requires (Java|JVM) \d+ (or later )?to run'
  cases:
    'Unsupported class file major version (5\d|6[01])': {newest: 11}
    'Unsupported class file major version 6[2-5]': {newest: 17}
    'Unsupported class file major version (6[6-9]|[7-9]\d)': {newest: 21}
  symptoms:
    - 'java.lang.UnsupportedClassVersionError: shop/App has been compiled by a more recent version of the Java Runtime (class file version 65.0)'
    - 'Fatal error compiling: error: invalid target release: 21'
    - 'error: release version 17 not supported'
    - Unsupported class file major version 65
  near_misses:
    - 'java.lang.ClassNotFoundException: shop.App'
  keywords: [wrong java version, jdk mismatch, class file version]
  values:
    - 'class file (?:has wrong )?version (?P<class_version>\d\d)\.|(?:release:? |release version |requires (?:Java|JVM) )(?P<oldest>9|[1-9]\d)\b'
  root_causes:
    - The JDK is older than the code's target; class version 52 is Java 8, 61 is 17 and 65 is 21
    - For "Unsupported class file major version", Gradle or a plugin is older than the JDK
  fixes:
    - step: See which JDK is used, and point JAVA_HOME at one that fits; or compile for this one with --release
      command: java -version; echo "$JAVA_HOME"
    - step: Or upgrade Gradle, or the plugin in the trace, to a version that knows this JDK
      when: newest

- id: starter-jvm-java-home
  title: JAVA_HOME is unset or wrong
  category: java
  severity: medium
  pattern:
    - 'JAVA_HOME (environment variable )?is (not (set|defined)|set to an invalid)'
    - 'Unable to locate a Java Runtime|No compiler is provided in this environment'
  symptoms:
    - "ERROR: JAVA_HOME is not set and no 'java' command could be found in your PATH."
    - The JAVA_HOME environment variable is not defined correctly
    - No compiler is provided in this environment. Perhaps you are running on a JRE rather than a JDK?
  near_misses:
    - 'error: invalid target release: 21'
  keywords: [java is not installed, jdk not found]
  root_causes:
    - No JDK is installed, or JAVA_HOME names a JRE, a removed version or the bin directory
  fixes:
    - step: Point JAVA_HOME at the JDK that is on the PATH
      command: export JAVA_HOME="$(dirname "$(dirname "$(readlink -f "$(command -v javac)")")")"
    - step: If there is none, install one first
      command: sudo apt install default-jdk

- id: starter-jvm-class-missing
  title: A Java class is not on the classpath
  category: java
  severity: medium
  general: true
  pattern:
    - '(^|[.\s])ClassNotFoundException|NoClassDefFoundError|Could not find or load main class|No suitable driver found'
  symptoms:
    - 'java.lang.ClassNotFoundException: org.postgresql.Driver'
    - 'Exception in thread "main" java.lang.NoClassDefFoundError: org/slf4j/LoggerFactory'
    - 'Error: Could not find or load main class shop.App'
  near_misses:
    - "java.lang.NoSuchMethodError: 'void org.yaml.snakeyaml.LoaderOptions.setCodePointLimit(int)'"
  keywords: [java class not found, jar missing at run time]
  values:
    - 'load main class (?:[\w.]*\.)?(?!class\b)\b(?P<main>\w+)'
  root_causes:
    - The dependency is missing, has the scope provided or test, or is not packed into the jar
    - For "Could not initialize class", a static initialiser failed earlier in the log
  fixes:
    - step: Find the class. Give java the root of its package folders as the class path, with -cp, and its full name without .class
      when: main
      command: find . -name <main>.class
    - step: Check that the dependency is on the class path, and its scope
      when: '!main !gradle'
      command: mvn dependency:tree
    - step: Check that the dependency is on the class path
      when: '!main gradle'
      command: ./gradlew dependencies --configuration runtimeClasspath

- id: starter-jvm-version-clash
  title: Two versions of a Java library clash
  category: java
  severity: medium
  pattern:
    - 'java\.lang\.(NoSuchMethodError|NoSuchFieldError|AbstractMethodError|IncompatibleClassChangeError)'
  symptoms:
    - "java.lang.NoSuchMethodError: 'void org.yaml.snakeyaml.LoaderOptions.setCodePointLimit(int)'"
    - 'java.lang.AbstractMethodError: Receiver class shop.Codec does not define or inherit an implementation'
  near_misses:
    - 'java.lang.NoSuchMethodException: shop.User.<init>()'
  keywords: [java dependency version conflict, method missing at run time]
  root_causes:
    - The code was compiled against one version of a library and runs with another
  fixes:
    - step: See who brings in which version, and align them with a BOM
      when: '!gradle'
      command: mvn dependency:tree -Dverbose
    - step: See who brings in which version, and align them with a platform
      when: gradle
      command: ./gradlew dependencies --configuration runtimeClasspath

- id: starter-jvm-null
  title: NullPointerException
  category: java
  severity: medium
  general: true
  plain_bug: true
  pattern:
    - 'NullPointerException|Cannot invoke ".{1,200}" because .{1,200} is null'
  symptoms:
    - 'java.lang.NullPointerException: Cannot invoke "String.length()" because "name" is null'
    - Exception in thread "main" java.lang.NullPointerException
  near_misses:
    - 'panic: runtime error: invalid memory address or nil pointer dereference'
  keywords: [java null pointer, npe]
  root_causes:
    - A look-up returned null, or a field was not injected because the object was made with new
  fixes:
    - step: Go to the first frame of your own code, and trace where the null value was assigned

- id: starter-jvm-dependency
  title: Maven or Gradle cannot fetch a dependency
  category: java
  severity: medium
  general: true
  pattern:
    - 'Could not resolve dependencies for project|Could not (find|transfer) artifact \S+:\S|Non-resolvable parent POM'
    - 'Could not resolve all (files|dependencies|artifacts|task dependencies) for configuration|was cached in the local repository'
  symptoms:
    - '[ERROR] Failed to execute goal on project shop: Could not resolve dependencies for project com.acme:shop:jar:1.0'
    - Could not find artifact com.acme:core:jar:2.1 in central
    - Could not resolve all files for configuration ':app:compileClasspath'.
  near_misses:
    - 'npm ERR! Could not resolve dependency:'
  keywords: [maven artifact not found, gradle dependency resolution fails]
  root_causes:
    - The coordinates are wrong, the repository or its login is missing, or a sibling module is not built
    - Maven has cached an earlier failure
  fixes:
    - step: Read the reason after the artifact's name, and retry; with Gradle, pass --refresh-dependencies
      when: '!gradle'
      command: mvn -U verify
    - step: Read the reason after the artifact's name, and retry
      when: gradle
      command: ./gradlew build --refresh-dependencies

- id: starter-java-symbol
  title: The Java compiler cannot find a symbol
  category: java
  severity: low
  several: true
  plain_bug: true
  pattern:
    - '(?m:cannot find symbol\s*($|symbol:))|(error:|\]) package [\w.]+ does not exist'
  symptoms:
    - 'App.java:14: error: cannot find symbol'
    - '[ERROR] /src/main/java/shop/App.java:[3,25] package javax.servlet does not exist'
  near_misses:
    - 'Error: Could not find or load main class shop.App'
    - Cannot find symbol ACME on this exchange
  keywords: [java compile error missing import, lombok getters not found]
  root_causes:
    - An import or dependency is missing, or generated code such as Lombok's was not produced
  fixes:
    - step: Start with the first error, and check its import, its dependency and the annotation processors

- id: starter-gradle-lock
  title: Gradle's cache is locked
  category: java
  severity: low
  pattern:
    - 'Timeout waiting to lock .{0,160}(cache|\.gradle)|in use by another Gradle instance'
  symptoms:
    - Timeout waiting to lock journal cache (/home/dev/.gradle/caches/journal-1). It is currently in use by another Gradle instance.
  near_misses:
    - Lock wait timeout exceeded; try restarting transaction
  keywords: [gradle hangs on lock, gradle daemon stuck]
  root_causes:
    - Another daemon, or a container that shares the directory, holds the lock
  fixes:
    - step: List the daemons
      command: ./gradlew --status
    - step: Stop them, with any build that they are running
      command: ./gradlew --stop
      destructive: true

- id: starter-spring-bean
  title: Spring cannot find a bean
  category: java
  severity: medium
  several: true
  pattern:
    - 'NoSuchBeanDefinitionException|No qualifying bean of type|required a bean (of type|named) .{1,200} that could not be found'
  symptoms:
    - "org.springframework.beans.factory.NoSuchBeanDefinitionException: No qualifying bean of type 'shop.UserRepository' available"
    - Parameter 0 of constructor in shop.UserService required a bean of type 'shop.Mailer' that could not be found.
  near_misses:
    - "BeanCurrentlyInCreationException: Error creating bean with name 'userService'"
  keywords: [spring autowiring fails, bean not defined]
  root_causes:
    - The class has no component annotation, is outside the scanned packages, or is off in this profile or test slice
  fixes:
    - step: Check its annotation and package, and start with --debug to see which conditions failed

- id: starter-spring-datasource
  title: Spring Boot has no database settings
  category: java
  severity: medium
  pattern:
    - 'Failed to configure a DataSource|Failed to determine a suitable driver class'
  symptoms:
    - "Failed to configure a DataSource: 'url' attribute is not specified and no embedded datasource could be configured."
  near_misses:
    - HikariPool-1 - Connection is not available, request timed out after 30000ms.
  keywords: [spring datasource url missing]
  root_causes:
    - spring.datasource.url is not set in the active profile
  fixes:
    - step: Check the active profile in the start-up log, and set the URL there or in SPRING_DATASOURCE_URL

- id: starter-jvm-no-project
  title: There is no Maven or Gradle project here
  category: java
  severity: low
  pattern:
    - 'there is no POM in this directory|does not contain a Gradle build'
  symptoms:
    - '[ERROR] The goal you specified requires a project to execute but there is no POM in this directory (/srv).'
  near_misses:
    - Non-resolvable parent POM for com.acme:shop:1.0
  keywords: [maven no pom, gradle build not found]
  root_causes:
    - The command ran outside the folder with pom.xml or settings.gradle
  fixes:
    - step: Find the project, and run the command in its folder
      command: find . -maxdepth 3 -name pom.xml -o -maxdepth 3 -name 'settings.gradle*'

- id: starter-jvm-no-main
  title: The jar names no main class
  category: java
  severity: low
  pattern:
    - 'no main manifest attribute'
  symptoms:
    - no main manifest attribute, in target/app.jar
  near_misses:
    - 'Error: Could not find or load main class shop.App'
  keywords: [jar is not executable, no main manifest attribute]
  values:
    - 'attribute, in (?P<file>.+)'
  root_causes:
    - The build wrote a plain library jar; Spring Boot's needs the repackage goal or bootJar
  fixes:
    - step: Set mainClass in the build, or add it to this jar
      command: jar --update --file <file> --main-class <class>

- id: starter-jvm-module-closed
  title: A library reaches into a closed JDK module
  category: java
  severity: medium
  toolchain: java
  cases:
    'InaccessibleObjectException|does not "opens [\w.]+" to': {newest: 11}
  symptoms:
    - 'java.lang.reflect.InaccessibleObjectException: Unable to make field accessible: module java.base does not "opens java.lang" to unnamed module @1b6d3586'
  near_misses:
    - 'java.lang.IllegalAccessException: class A cannot access a member of class B'
  keywords: [add-opens, inaccessible object on java 17]
  values:
    - 'module (?P<jdk_module>[\w.]+) does not "opens (?P<jdk_package>[\w.]+)"'
  root_causes:
    - Since Java 16 the JDK's internals are closed to reflection
  fixes:
    - step: Upgrade the library in the trace. Until then, open that package
      command: export JDK_JAVA_OPTIONS="$JDK_JAVA_OPTIONS --add-opens=<jdk_module>/<jdk_package>=ALL-UNNAMED"

- id: starter-gradle-wrapper
  title: The Gradle wrapper's jar is missing
  category: java
  severity: low
  pattern:
    - 'org\.gradle\.wrapper\.GradleWrapperMain|Unable to access jarfile \S*gradle-wrapper\.jar'
  symptoms:
    - 'Error: Unable to access jarfile /srv/app/gradle/wrapper/gradle-wrapper.jar'
  near_misses:
    - 'Error: Could not find or load main class shop.App'
  keywords: [gradlew does not start]
  root_causes:
    - A rule such as *.jar kept gradle-wrapper.jar out of the repository
  fixes:
    - step: Make it again with an installed Gradle, and commit it
      command: gradle wrapper

- id: starter-java-source-encoding
  title: javac reads the source in another encoding
  category: java
  severity: low
  pattern:
    - 'unmappable character .{0,12}for encoding'
  symptoms:
    - 'App.java:3: error: unmappable character (0xC3) for encoding US-ASCII'
  near_misses:
    - "UnicodeDecodeError: 'ascii' codec can't decode byte 0xc3"
  keywords: [unmappable character]
  root_causes:
    - Before Java 18, javac takes the encoding from the locale, which is ASCII in many containers
  fixes:
    - step: Pass -encoding UTF-8, set project.build.sourceEncoding, or use a UTF-8 locale
      command: export LC_ALL=C.UTF-8
