<?php
$wgSitename = 'Handbook';
$wgServer = 'http://127.0.0.1:8080';
$wgScriptPath = '';
$wgSecretKey = str_repeat( 'staged', 11 );
wfLoadSkin( 'MonoBook' );
$wgDefaultSkin = 'monobook';

$wgPingback = false;
$wgEnableEmail = false;
$wgUseInstantCommons = false;

$wgDBserver = '127.0.0.1';
$wgDBname = 'wiki';
$wgDBuser = 'wiki';
$wgDBpassword = 'staged';
$wgMainCacheType = CACHE_MEMCACHED;
$wgMemCachedServers = [ '127.0.0.1:11211' ];
$wgCacheDirectory = '/srv/data/cache';
$wgJobRunRate = 0;

$wgEnableUploads = true;
$wgUploadDirectory = '/srv/disk/uploads';
$wgTmpDirectory = '/srv/disk/tmp';
$wgFileExtensions[] = 'svg';
$wgGroupPermissions['*']['upload'] = true;
// All visitors have one address.
$wgRateLimits['edit']['ip'] = [ 600, 60 ];
$wgRateLimits['upload']['ip'] = [ 600, 60 ];

foreach ( [ 'exception', 'error', 'DBConnection', 'DBQuery', 'FileOperation' ] as $channel ) {
	$wgDebugLogGroups[$channel] = [ 'destination' => '/srv/log/mediawiki.log', 'level' => 'warning' ];
}
$wgDebugLogGroups['memcached'] = [ 'destination' => '/srv/log/mediawiki.log', 'level' => 'error' ];
$wgDebugLogGroups['ratelimit'] = [ 'destination' => '/srv/log/mediawiki.log', 'level' => 'info' ];

// A chronic error: the setting is never defined.
$wgHooks['InfoAction'][] = static function ( $context, &$info ) {
	$info['header-basic'][] = [ 'Owner', (string)$GLOBALS['wgInfoFooter'] ];
};
